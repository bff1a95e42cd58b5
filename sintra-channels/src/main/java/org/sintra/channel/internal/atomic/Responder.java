package org.sintra.channel.internal.atomic;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.sintra.channel.internal.atomic.ChannelMessage.Checkpoint;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.atomic.ChannelMessage.Replay;
import org.sintra.channel.internal.atomic.ChannelMessage.Reply;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;

/**
 * Answers the peers that lack batches or decisions. A new request replaces the last one of its kind and the reply to it,
 * and each peer has one read of the disk at a time, so a peer that asks without end costs bounded memory.
 */
final class Responder {
    /** A replay ends with the slot that takes it past this many bytes. It must fit the asker's early messages. */
    private static final int REPLAY_BYTES = 2 << 20;

    /** It also ends after this many slots, each of which costs the asker two certificate checks. */
    private static final int REPLAY_SLOTS = 128;

    /** The least time between two replays to one peer that go over the same slots. */
    private static final Duration REPEAT_INTERVAL = Duration.ofMillis(100);

    /** A kind of request. A pull is a {@link Errand#REPLAY} of no lane. */
    private record Topic(Errand errand, int lane) {
        static final Topic PULL = new Topic(Errand.REPLAY, -1);

        static Topic of(Reply reply) {
            return reply instanceof Supply supply && supply.errand() != Errand.REPLAY
                    ? new Topic(supply.errand(), supply.lane())
                    : PULL;
        }
    }

    /** A request that needs the history from a slot on. */
    private record Reading(long slot, Consumer<List<History.Entry>> answer) {}

    private final Host<ChannelMessage> host;
    private final Lanes lanes;
    private final History history;
    private final LongSupplier currentSlot;
    private final List<Map<Topic, Reading>> waiting = new ArrayList<>();
    private final Set<Integer> reading = new HashSet<>();

    /** The peers' pulls that came too soon, or when this party had just jumped to a checkpoint and had nothing to give. */
    private final Map<Integer, Pull> unanswered = new TreeMap<>();

    /** For each peer that has had a replay within the interval, the slot at which that ended. */
    private final Map<Integer, Long> replayedUpTo = new HashMap<>();

    private PartySet repliedTo = PartySet.EMPTY;

    Responder(Host<ChannelMessage> host, Lanes lanes, History history, LongSupplier currentSlot) {
        this.host = host;
        this.lanes = lanes;
        this.history = history;
        this.currentSlot = currentSlot;
        for (int peer = 0; peer < host.keyring().verifier().quorums().parties(); peer++) {
            waiting.add(new LinkedHashMap<>());
        }
    }

    Receipt onFetch(int peer, Fetch fetch) {
        if (fetch.errand() == Errand.REPLAY) {
            host.fault(peer, "fetched batches as if for a replay");
            return Receipt.DONE;
        }
        Topic topic = new Topic(fetch.errand(), fetch.lane());
        Function<Tip, Optional<Batch>> inMemory =
                tip -> lanes.get(fetch.lane()).find(tip).or(() -> history.findRecent(tip));
        if (inMemory.apply(fetch.tip()).isPresent()) {
            waiting.get(peer).remove(topic);
            supply(peer, fetch, inMemory);
        } else if (fetch.slot() < currentSlot.getAsLong()) {
            read(
                    peer,
                    topic,
                    new Reading(
                            fetch.slot(),
                            entries -> supply(
                                    peer,
                                    fetch,
                                    tip -> entries.stream()
                                            .limit(1)
                                            .flatMap(History.Entry::batches)
                                            .filter(batch -> batch.tip().equals(tip))
                                            .findFirst())));
        }
        return Receipt.DONE;
    }

    void onPull(int peer, Pull pull) {
        long latest = currentSlot.getAsLong() - 1;
        unanswered.remove(peer);
        if (latest < Math.max(pull.slot(), history.oldestSlot()) || pull.slot() < replayedUpTo.getOrDefault(peer, 0L)) {
            unanswered.put(peer, pull);
        } else {
            long from = pull.slot() < history.oldestSlot() ? latest : pull.slot();
            read(peer, Topic.PULL, new Reading(from, entries -> answer(peer, pull, entries)));
        }
    }

    /** A slot has been added to the history. */
    void onDelivered() {
        new TreeMap<>(unanswered).forEach(this::onPull);
    }

    void onPeerReached(int peer, long slot) {
        if (repliedTo.contains(peer)) {
            host.withdraw(
                    (to, said) -> to == peer && said instanceof Reply reply && reply.slot() < slot && isData(reply));
        }
    }

    private void read(int peer, Topic topic, Reading request) {
        waiting.get(peer).put(topic, request);
        readNext(peer);
    }

    private void readNext(int peer) {
        Map<Topic, Reading> requests = waiting.get(peer);
        if (requests.isEmpty() || !reading.add(peer)) {
            return;
        }
        Map.Entry<Topic, Reading> oldest = requests.entrySet().iterator().next();
        Topic topic = oldest.getKey();
        Reading request = oldest.getValue();
        history.readFromSlot(request.slot(), entries -> {
            if (requests.remove(topic, request)) {
                request.answer().accept(entries);
            }
            reading.remove(peer);
            readNext(peer);
        });
    }

    private void supply(int peer, Fetch fetch, Function<Tip, Optional<Batch>> source) {
        List<Batch> newestFirst = new ArrayList<>();
        Optional<Batch> batch = source.apply(fetch.tip()).filter(found -> found.lane() == fetch.lane());
        while (batch.isPresent()
                && batch.get().tip().number() > fetch.after()
                && newestFirst.size() < ChannelLimits.WINDOW_BATCHES) {
            newestFirst.add(batch.get());
            batch = source.apply(batch.get().parent());
        }
        Stream<Reply> first = packets(newestFirst).stream()
                .limit(1)
                .map(batches -> new Supply(fetch.slot(), fetch.errand(), batches));
        reply(peer, new Topic(fetch.errand(), fetch.lane()), first.toList());
    }

    private void answer(int peer, Pull pull, List<History.Entry> entries) {
        if (entries.isEmpty()) {
            unanswered.put(peer, pull);
            return;
        }
        History.Entry first = entries.get(0);
        List<Reply> replies = first.slot() == pull.slot()
                ? replay(pull, entries)
                : List.of(new Checkpoint(first.before(), first.decision()));
        reply(peer, Topic.PULL, replies);
        if (replayedUpTo.put(peer, replies.get(0).slot()) == null) {
            host.after(REPEAT_INTERVAL, () -> {
                replayedUpTo.remove(peer);
                Optional.ofNullable(unanswered.get(peer)).ifPresent(deferred -> onPull(peer, deferred));
            });
        }
    }

    /** The message that names the end of a replay stays, since the peer asks no more until it has had that. */
    private static boolean isData(Reply reply) {
        return reply instanceof Replay || reply instanceof Supply;
    }

    private List<Reply> replay(Pull pull, List<History.Entry> entries) {
        List<Reply> replies = new ArrayList<>();
        long next = pull.slot();
        long bytes = 0;
        for (History.Entry entry : entries) {
            if (entry.slot() != next || bytes >= REPLAY_BYTES || next - pull.slot() >= REPLAY_SLOTS) {
                break;
            }
            replies.add(new Replay(entry.slot(), entry.decision()));
            for (List<Batch> ofLane : entry.batchesByLane()) {
                List<Batch> lacking = ofLane.stream()
                        .filter(batch -> batch.tip().number() > pull.held().get(batch.lane()))
                        .toList();
                packets(Lists.reverse(lacking))
                        .forEach(batches -> replies.add(new Supply(entry.slot(), Errand.REPLAY, batches)));
            }
            bytes += entry.weight();
            next++;
        }
        replies.add(0, new More(next));
        return replies;
    }

    private void reply(int peer, Topic topic, List<Reply> replies) {
        repliedTo = repliedTo.with(peer);
        host.withdraw((to, said) ->
                to == peer && said instanceof Reply old && Topic.of(old).equals(topic));
        replies.forEach(reply -> host.say(peer, reply));
    }

    /** Splits batches into runs that each fit into a packet. */
    private static List<List<Batch>> packets(List<Batch> batches) {
        List<List<Batch>> packets = new ArrayList<>();
        long room = 0;
        for (Batch batch : batches) {
            if (batch.weight() > room) {
                packets.add(new ArrayList<>());
                room = ChannelLimits.MAX_BATCH_BYTES;
            }
            packets.get(packets.size() - 1).add(batch);
            room -= batch.weight();
        }
        return packets;
    }
}
