package org.sintra.channel.internal.atomic;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.FetchShares;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.atomic.ChannelMessage.Relayed;
import org.sintra.channel.internal.atomic.ChannelMessage.Replay;
import org.sintra.channel.internal.atomic.ChannelMessage.Reply;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;

/** Packs past slots and batches into replies of a bounded size. */
final class Replies {
    /** A replay ends with the slot that takes it past this many bytes. It must fit the asker's early messages. */
    private static final int REPLAY_BYTES = 2 << 20;

    /** It also ends after this many slots, each of which costs the asker two certificate checks. */
    private static final int REPLAY_SLOTS = 128;

    private Replies() {}

    /** The decisions from the slot that was asked for, with the batches that the asker lacks and the shares that open them. */
    static List<Reply> replay(Pull pull, List<PastSlot> slots) {
        List<PastSlot> run = runFrom(pull.slot(), slots, REPLAY_SLOTS);
        List<Reply> replies = new ArrayList<>(List.of(new More(pull.slot() + run.size())));
        for (PastSlot past : run) {
            replies.add(new Replay(past.slot(), past.decision()));
            for (List<Batch> ofLane : past.batchesByLane()) {
                List<Batch> lacking = ofLane.stream()
                        .filter(batch -> batch.tip().number() > pull.held().get(batch.lane()))
                        .toList();
                packets(Lists.reverse(lacking))
                        .forEach(batches -> replies.add(new Supply(past.slot(), Errand.REPLAY, batches)));
            }
            sharesOf(past, true).forEach(replies::add);
        }
        return replies;
    }

    /** The shares of the slot that was asked for, and of those that may be waiting behind it. */
    static List<Reply> shares(FetchShares fetch, List<PastSlot> slots) {
        return runFrom(fetch.slot(), slots, ChannelLimits.UNOPENED_SLOTS).stream()
                .flatMap(past -> sharesOf(past, false))
                .toList();
    }

    /** As much of the chain that was asked for as the source has and one packet holds. */
    static Optional<Supply> supply(Fetch fetch, Function<Tip, Optional<Batch>> source) {
        List<Batch> newestFirst = new ArrayList<>();
        Optional<Batch> batch = source.apply(fetch.tip()).filter(found -> found.lane() == fetch.lane());
        while (batch.isPresent()
                && batch.get().tip().number() > fetch.after()
                && newestFirst.size() < ChannelLimits.WINDOW_BATCHES) {
            newestFirst.add(batch.get());
            batch = source.apply(batch.get().parent());
        }
        return packets(newestFirst).stream()
                .findFirst()
                .map(batches -> new Supply(fetch.slot(), fetch.errand(), batches));
    }

    private static Stream<Reply> sharesOf(PastSlot past, boolean isInReplay) {
        return past.unsealing().shares().stream().map(share -> new Relayed(past.slot(), isInReplay, share));
    }

    private static List<PastSlot> runFrom(long first, List<PastSlot> slots, int most) {
        List<PastSlot> run = new ArrayList<>();
        long bytes = 0;
        for (PastSlot past : slots) {
            if (past.slot() != first + run.size() || bytes >= REPLAY_BYTES || run.size() == most) {
                break;
            }
            run.add(past);
            bytes += past.weight();
        }
        return run;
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
