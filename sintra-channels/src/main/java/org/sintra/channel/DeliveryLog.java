package org.sintra.channel;

import com.google.common.collect.Iterators;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.OrderedBatch;
import org.sintra.internal.wire.Bytes;

/**
 * The reader's place in a channel, and the deliveries just ahead of it. A reader that is further behind, or goes back,
 * needs them read from the journal. Not thread-safe: {@link Inbox} guards it.
 */
final class DeliveryLog {
    private final long capacityBytes;

    /** Batches without a gap, the first of which holds the reader's position. */
    private final Deque<OrderedBatch> ahead = new ArrayDeque<>();

    private long aheadBytes;
    private long position;
    private long end;
    private long oldest;

    /** Where the gap at the reader's position ends, if it is known to be in one. */
    private long gapEnd;

    /** The rest of the first batch, from the reader's position on. */
    private @Nullable Iterator<Bytes> messages;

    DeliveryLog(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    long position() {
        return position;
    }

    void append(List<OrderedBatch> batches, long newEnd) {
        end = newEnd;
        for (OrderedBatch batch : batches) {
            if (aheadBytes < capacityBytes) {
                add(batch);
            }
        }
    }

    void prune(long newOldest) {
        oldest = newOldest;
    }

    /** Takes what was read from the journal, unless the reader has moved since it asked. */
    void fill(long asked, long next, List<OrderedBatch> batches) {
        if (asked == position) {
            gapEnd = next;
            batches.forEach(this::add);
        }
    }

    /** Whether the channel has gone past the reader's position. */
    boolean hasNext() {
        return position < end;
    }

    /** Whether {@link #next} has a message to return, or a gap to report. */
    boolean isReady() {
        return hasNext() && (!ahead.isEmpty() || position < Math.max(oldest, gapEnd));
    }

    Delivery next() {
        OrderedBatch batch = ahead.peekFirst();
        if (batch == null) {
            throw new GapException(position, Math.max(oldest, gapEnd));
        }
        int offset = (int) (position - batch.position());
        if (messages == null) {
            messages = batch.batch().messages();
            Iterators.advance(messages, offset);
        }
        Delivery delivery = new Delivery(position++, batch.batch().lane(), batch.sequence() + offset, messages.next());
        dropPassed();
        return delivery;
    }

    void seek(long target) {
        boolean isAhead = !ahead.isEmpty()
                && ahead.getFirst().position() <= target
                && target < ahead.getLast().end();
        if (!isAhead && target < oldest) {
            throw new GapException(target, oldest);
        }
        if (!isAhead) {
            ahead.clear();
            aheadBytes = 0;
        }
        position = target;
        gapEnd = 0;
        messages = null;
        dropPassed();
    }

    private void add(OrderedBatch batch) {
        long wanted = ahead.isEmpty() ? position : ahead.getLast().end();
        if (batch.position() <= wanted && wanted < batch.end()) {
            ahead.add(batch);
            aheadBytes += batch.batch().weight();
        }
    }

    private void dropPassed() {
        while (!ahead.isEmpty() && ahead.getFirst().end() <= position) {
            aheadBytes -= ahead.removeFirst().batch().weight();
            messages = null;
        }
    }
}
