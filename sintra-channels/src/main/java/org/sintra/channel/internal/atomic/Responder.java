package org.sintra.channel.internal.atomic;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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

/**
 * Answers the peers that lack batches or decisions. A new request replaces the reply to the last one of its kind, so a
 * peer that asks without end costs a bounded number of references.
 */
final class Responder {
    /** A replay ends with the slot that takes it past this many bytes. It must fit the asker's early messages. */
    private static final int REPLAY_BYTES = 2 << 20;

    /** It also ends after this many slots, each of which costs the asker two certificate checks. */
    private static final int REPLAY_SLOTS = 128;

    private final Host<ChannelMessage> host;
    private final Lanes lanes;
    private final History history;

    /** The peers' pulls that came when this party had nothing to give: it had just jumped to a checkpoint. */
    private final Map<Integer, Pull> unanswered = new TreeMap<>();

    private PartySet repliedTo = PartySet.EMPTY;

    Responder(Host<ChannelMessage> host, Lanes lanes, History history) {
        this.host = host;
        this.lanes = lanes;
        this.history = history;
    }

    void onFetch(int peer, Fetch fetch) {
        List<Batch> newestFirst = new ArrayList<>();
        Optional<Batch> batch = find(fetch.lane(), fetch.tip());
        while (batch.isPresent()
                && batch.get().tip().number() > fetch.after()
                && newestFirst.size() < ChannelLimits.WINDOW_BATCHES) {
            newestFirst.add(batch.get());
            batch = find(fetch.lane(), batch.get().parent());
        }
        host.withdraw((to, said) -> to == peer
                && said instanceof Supply old
                && old.errand() == fetch.errand()
                && old.lane() == fetch.lane());
        packets(newestFirst).stream()
                .limit(1)
                .forEach(batches -> reply(peer, new Supply(fetch.slot(), fetch.errand(), batches)));
    }

    void onPull(int peer, Pull pull) {
        host.withdraw((to, said) -> to == peer && isPartOfReplay(said));
        if (history.latest().isEmpty()) {
            unanswered.put(peer, pull);
        } else if (pull.slot() < history.oldestSlot()) {
            History.Entry latest = history.latest().get();
            reply(peer, new Checkpoint(latest.before(), latest.decision()));
        } else {
            replay(peer, pull);
        }
    }

    /** A slot has been added to the history. */
    void onDelivered() {
        Map<Integer, Pull> pulls = new TreeMap<>(unanswered);
        unanswered.clear();
        pulls.forEach(this::onPull);
    }

    void onPeerReached(int peer, long slot) {
        if (repliedTo.contains(peer)) {
            host.withdraw((to, said) -> to == peer && said instanceof Reply reply && reply.slot() < slot);
        }
    }

    private void replay(int peer, Pull pull) {
        long bytes = 0;
        for (History.Entry entry : history.from(pull.slot())) {
            long slot = entry.before().slot();
            if (bytes >= REPLAY_BYTES || slot - pull.slot() >= REPLAY_SLOTS) {
                reply(peer, new More(slot));
                return;
            }
            reply(peer, new Replay(slot, entry.decision()));
            for (List<Batch> ofLane : entry.batchesByLane()) {
                List<Batch> lacking = ofLane.stream()
                        .filter(batch -> batch.tip().number() > pull.held().get(batch.lane()))
                        .toList();
                packets(Lists.reverse(lacking))
                        .forEach(batches -> reply(peer, new Supply(slot, Errand.REPLAY, batches)));
            }
            bytes += entry.weight();
        }
    }

    private void reply(int peer, Reply reply) {
        repliedTo = repliedTo.with(peer);
        host.say(peer, reply);
    }

    private Optional<Batch> find(int lane, Tip tip) {
        return lanes.get(lane).find(tip).or(() -> history.find(tip)).filter(batch -> batch.lane() == lane);
    }

    private static boolean isPartOfReplay(ChannelMessage said) {
        return said instanceof Supply supply ? supply.errand() == Errand.REPLAY : said instanceof Reply;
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
