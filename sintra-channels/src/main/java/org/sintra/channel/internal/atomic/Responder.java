package org.sintra.channel.internal.atomic;

import static java.util.Objects.requireNonNull;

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
import org.sintra.channel.internal.atomic.ChannelMessage.Checkpoint;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.FetchShares;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.atomic.ChannelMessage.Relayed;
import org.sintra.channel.internal.atomic.ChannelMessage.Replay;
import org.sintra.channel.internal.atomic.ChannelMessage.Reply;
import org.sintra.channel.internal.atomic.ChannelMessage.Status;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.atomic.Trail.Stretch;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;

/**
 * Answers the peers that lack batches, decisions or decryption shares. A new request replaces the last one of its kind and the reply to it,
 * and each peer has one read of the disk at a time, so a peer that asks without end costs bounded memory.
 */
final class Responder {

    /** The least time between two replays to one peer that go over the same slots. */
    private static final Duration REPEAT_INTERVAL = Duration.ofMillis(100);

    /** It doubles with each such replay in a row, since they take the line from the other peers. */
    private static final int MAX_DOUBLINGS = 4;

    /** The least time between two reads for one peer's shares. The reply is too small for the link to set a pace. */
    private static final Duration SHARES_INTERVAL = Duration.ofMillis(10);

    /** A kind of request. A pull and a request for shares are of no lane. */
    private record Topic(Errand errand, int lane) {
        static final Topic PULL = new Topic(Errand.REPLAY, -1);
        static final Topic SHARES = new Topic(Errand.TIP, -1);

        static Topic of(Reply reply) {
            if (reply instanceof Supply supply && supply.errand() != Errand.REPLAY) {
                return new Topic(supply.errand(), supply.lane());
            }
            return reply instanceof Relayed relayed && !relayed.isInReplay() ? SHARES : PULL;
        }
    }

    /** Where a peer's last replay ended, and how many in a row have gone over slots that it had been given. */
    private record Habit(long end, int repeats) {
        static final Habit NONE = new Habit(0, 0);

        Habit after(Pull pull, long newEnd) {
            return new Habit(newEnd, pull.slot() < end ? Math.min(repeats + 1, MAX_DOUBLINGS) : 0);
        }
    }

    /** A request that needs the history from a slot on. */
    private record Reading(long slot, Consumer<List<PastSlot>> answer) {}

    private final Host<ChannelMessage> host;
    private final Lanes lanes;
    private final History history;
    private final Repeats repeats;
    private final LongSupplier currentSlot;
    private final List<Map<Topic, Reading>> waiting = new ArrayList<>();
    private final List<Supplies> supplies = new ArrayList<>();
    private final Set<Integer> reading = new HashSet<>();

    /** The peers' pulls that came too soon, or when this party had just jumped to a checkpoint and had nothing to give. */
    private final Map<Integer, Pull> unanswered = new TreeMap<>();

    /** For each peer that has had a replay within the interval, the slot at which that ended. */
    private final Map<Integer, Long> replayedUpTo = new HashMap<>();

    /** For each peer that has asked for shares within the interval, the request that has come since, if any. */
    private final Map<Integer, Optional<FetchShares>> sharesDue = new HashMap<>();

    private final Map<Integer, Habit> habits = new HashMap<>();
    private PartySet repliedTo = PartySet.EMPTY;

    Responder(Host<ChannelMessage> host, Lanes lanes, History history, Repeats repeats, LongSupplier currentSlot) {
        this.repeats = repeats;
        this.host = host;
        this.lanes = lanes;
        this.history = history;
        this.currentSlot = currentSlot;
        for (int peer = 0; peer < host.keyring().verifier().quorums().parties(); peer++) {
            waiting.add(new LinkedHashMap<>());
            supplies.add(new Supplies(host::after));
        }
    }

    Receipt onFetch(int peer, Fetch fetch) {
        if (fetch.errand() == Errand.REPLAY) {
            host.fault(peer, "fetched batches as if for a replay");
            return Receipt.DONE;
        }
        supplies.get(peer).onFetch(fetch);
        Topic topic = new Topic(fetch.errand(), fetch.lane());
        Function<Tip, Optional<Batch>> inMemory =
                tip -> lanes.get(fetch.lane()).find(tip).or(() -> history.findRecent(tip));
        if (inMemory.apply(fetch.tip()).isPresent()) {
            waiting.get(peer).remove(topic);
            supply(peer, fetch, inMemory);
        } else if (fetch.slot() < currentSlot.getAsLong()) {
            read(peer, topic, new Reading(fetch.slot(), slots -> supply(peer, fetch, tip -> findInFirst(slots, tip))));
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
            Function<Trail, Optional<Stretch>> windows = repeats.snapshot();
            read(peer, Topic.PULL, new Reading(from, slots -> answer(peer, pull, slots, windows)));
        }
    }

    /** For a slot that has been decided here. */
    void onFetchShares(int peer, FetchShares fetch) {
        if (sharesDue.replace(peer, Optional.of(fetch)) != null) {
            return;
        }
        sharesDue.put(peer, Optional.empty());
        host.after(
                SHARES_INTERVAL,
                () -> requireNonNull(sharesDue.remove(peer)).ifPresent(due -> onFetchShares(peer, due)));
        read(
                peer,
                Topic.SHARES,
                new Reading(fetch.slot(), slots -> reply(peer, Topic.SHARES, Replies.shares(fetch, slots))));
    }

    /** A slot has been added to the history. */
    void onDecided() {
        new TreeMap<>(unanswered).forEach(this::onPull);
    }

    void onStatus(int peer, Status status) {
        if (repliedTo.contains(peer)) {
            host.withdraw((to, said) -> to == peer && said instanceof Reply reply && isPassed(reply, status));
        }
    }

    private void supply(int peer, Fetch fetch, Function<Tip, Optional<Batch>> source) {
        Replies.supply(fetch, source)
                .filter(supply -> supplies.get(peer).admit(supply, () -> onFetch(peer, fetch)))
                .ifPresent(supply -> reply(peer, Topic.of(supply), List.of(supply)));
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
        history.readFromSlot(request.slot(), slots -> {
            if (requests.remove(topic, request)) {
                request.answer().accept(slots);
            }
            reading.remove(peer);
            readNext(peer);
        });
    }

    private static Optional<Batch> findInFirst(List<PastSlot> slots, Tip tip) {
        return slots.stream()
                .limit(1)
                .flatMap(PastSlot::batches)
                .filter(batch -> batch.tip().equals(tip))
                .findFirst();
    }

    private void answer(int peer, Pull pull, List<PastSlot> slots, Function<Trail, Optional<Stretch>> windows) {
        if (slots.isEmpty()) {
            unanswered.put(peer, pull);
            return;
        }
        PastSlot first = slots.get(0);
        if (first.slot() == pull.slot()) {
            send(peer, pull, Replies.replay(pull, slots));
        } else {
            // There is no window for an older slot, which is what the read gives if it was overtaken by pruning.
            windows.apply(first.before().outsiders())
                    .ifPresentOrElse(
                            window ->
                                    send(peer, pull, List.of(new Checkpoint(first.before(), first.decision(), window))),
                            () -> onPull(peer, pull));
        }
    }

    private void send(int peer, Pull pull, List<Reply> replies) {
        reply(peer, Topic.PULL, replies);
        Habit habit =
                habits.getOrDefault(peer, Habit.NONE).after(pull, replies.get(0).slot());
        habits.put(peer, habit);
        if (replayedUpTo.put(peer, habit.end()) == null) {
            host.after(REPEAT_INTERVAL.multipliedBy(1L << habit.repeats()), () -> {
                replayedUpTo.remove(peer);
                Optional.ofNullable(unanswered.get(peer)).ifPresent(deferred -> onPull(peer, deferred));
            });
        }
    }

    /** The message that names the end of a replay stays, since the peer asks no more until it has had that. */
    private static boolean isPassed(Reply reply, Status status) {
        return reply instanceof Relayed
                ? reply.slot() < status.openedSlot()
                : reply.slot() < status.slot() && (reply instanceof Replay || reply instanceof Supply);
    }

    private void reply(int peer, Topic topic, List<Reply> replies) {
        repliedTo = repliedTo.with(peer);
        host.withdraw((to, said) ->
                to == peer && said instanceof Reply old && Topic.of(old).equals(topic));
        replies.forEach(reply -> host.say(peer, reply));
    }
}
