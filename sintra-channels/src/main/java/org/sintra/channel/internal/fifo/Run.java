package org.sintra.channel.internal.fifo;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.OrderedBatch;

/**
 * Batches of one lane that follow each other, within a window, and the certificate on the last.
 *
 * @param batches empty if they are jumped over
 */
record Run(List<Batch> batches, Attestation attestation) {
    static Run jumpTo(Attestation attestation) {
        return new Run(List.of(), attestation);
    }

    boolean isJump() {
        return batches.isEmpty();
    }

    int lane() {
        return attestation.lane();
    }

    /** What it takes up in memory. */
    long weight() {
        return ChannelLimits.RETENTION_OVERHEAD_BYTES
                + batches.stream().mapToLong(Batch::weight).sum();
    }

    /** Its messages from a sequence number on, with their places if the first has this position. */
    List<OrderedBatch> placedAt(long term, long floor, long position) {
        long sequence = attestation.mark().count()
                - batches.stream().mapToLong(Batch::messageCount).sum();
        List<OrderedBatch> placed = new ArrayList<>();
        long next = position;
        for (Batch batch : batches) {
            int had = (int) Longs.constrainToRange(floor - sequence, 0, batch.messageCount());
            placed.add(new OrderedBatch(term, next, sequence + had, had == 0 ? batch : batch.without(had)));
            next += batch.messageCount() - had;
            sequence += batch.messageCount();
        }
        return placed;
    }
}
