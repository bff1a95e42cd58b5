package org.sintra.channel.internal.fifo;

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

    /** Its batches, with their places if the first message has this position. */
    List<OrderedBatch> placedAt(long position) {
        long sequence = attestation.mark().count()
                - batches.stream().mapToLong(Batch::messageCount).sum();
        List<OrderedBatch> placed = new ArrayList<>();
        long offset = 0;
        for (Batch batch : batches) {
            placed.add(new OrderedBatch(position + offset, sequence + offset, batch));
            offset += batch.messageCount();
        }
        return placed;
    }
}
