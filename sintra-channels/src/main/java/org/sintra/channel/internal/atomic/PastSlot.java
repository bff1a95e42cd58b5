package org.sintra.channel.internal.atomic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.sintra.channel.internal.atomic.Kept.Settled;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.wire.Bytes;

/**
 * A decided slot with its data.
 *
 * @param before the state that it started from
 * @param repeats the batches that carry an outsider's ciphertext again, and so are left out
 */
record PastSlot(
        ChannelState before,
        UncheckedDecision decision,
        List<List<Batch>> batchesByLane,
        Set<Tip> repeats,
        Unsealing unsealing) {

    /** Puts a slot together from its record, and batches among which are its own. */
    static PastSlot of(Settled record, Iterable<Batch> kept) {
        // A batch that was both fetched and streamed was kept twice.
        Map<Tip, Batch> byTip = new HashMap<>();
        kept.forEach(batch -> byTip.put(batch.tip(), batch));
        List<Tip> starts = record.before().tips();
        Cut cut = Cut.decode(record.decision().proposal().payload(), starts.size())
                .orElseThrow();
        List<List<Batch>> byLane = new ArrayList<>();
        for (int lane = 0; lane < starts.size(); lane++) {
            Deque<Batch> chain = new ArrayDeque<>();
            for (Tip tip = cut.tips().get(lane);
                    !tip.equals(starts.get(lane));
                    tip = chain.getFirst().parent()) {
                chain.addFirst(requireNonNull(byTip.get(tip), "the journal lacks a decided batch"));
            }
            byLane.add(List.copyOf(chain));
        }
        return new PastSlot(
                record.before(), record.decision(), byLane, ImmutableSet.copyOf(record.repeats()), record.unsealing());
    }

    Settled toRecord() {
        return new Settled(before, decision, List.copyOf(repeats), unsealing);
    }

    PastSlot with(Unsealing known) {
        return new PastSlot(before, decision, batchesByLane, repeats, known);
    }

    long slot() {
        return before.slot();
    }

    /** The position after its last message. */
    long end() {
        return before.position()
                + batches()
                        .filter(batch -> !repeats.contains(batch.tip()))
                        .mapToLong(Batch::messageCount)
                        .sum();
    }

    long weight() {
        int proofBytes = decision.proposal().payload().size()
                + decision.proposal().certificate().size()
                + decision.verdict().certificate().size();
        return ChannelLimits.RETENTION_OVERHEAD_BYTES
                + proofBytes
                + unsealing.bytes()
                + batches().mapToLong(Batch::weight).sum();
    }

    Stream<Batch> batches() {
        return batchesByLane.stream().flatMap(List::stream);
    }

    /** Its batches in their places. The sealed ones are still shut. */
    List<OrderedBatch> ordered() {
        List<OrderedBatch> ordered = new ArrayList<>();
        long position = before.position();
        long[] sequences = Longs.toArray(before.counts());
        for (Batch batch : before.inOrder(batchesByLane)) {
            if (!repeats.contains(batch.tip())) {
                ordered.add(new OrderedBatch(before.term(), position, sequences[batch.lane()], batch));
                position += batch.messageCount();
            }
            sequences[batch.lane()] += batch.messageCount();
        }
        return ordered;
    }

    List<OrderedBatch> sealed() {
        return ordered().stream().filter(OrderedBatch::isSealed).toList();
    }

    /** Its batches in their places, decrypted with the keys that it has. This is costly. */
    List<OrderedBatch> reopened(Decryptor decryptor) {
        Iterator<Bytes> keys = unsealing.keys().iterator();
        return ordered().stream()
                .map(batch -> batch.isSealed() ? batch.openedWith(decryptor, keys.next()) : batch)
                .toList();
    }
}
