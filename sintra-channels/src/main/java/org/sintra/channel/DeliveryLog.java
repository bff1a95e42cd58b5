package org.sintra.channel;

import com.google.common.collect.Iterators;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;

/**
 * The reader's place in a channel, and the deliveries just ahead of it. A reader that is further behind, or goes back,
 * needs them read from the journal. Not thread-safe: {@link Inbox} guards it.
 */
final class DeliveryLog {
    private final long capacityBytes;

    /** Batches without a gap, the first of which holds the reader's position. */
    private final Deque<OrderedBatch> ahead = new ArrayDeque<>();

    /** The batches past the end that have their places, and are being opened. */
    private final Deque<OrderedBatch> determined = new ArrayDeque<>();

    private long aheadBytes;
    private long position;
    private long end;
    /** The position after the last message that it has seen opened. Those from there to the end may all be skipped. */
    private long openedEnd;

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

    long end() {
        return end;
    }

    void append(List<OrderedBatch> batches, long newEnd) {
        end = newEnd;
        determined.removeIf(batch -> batch.end() <= end);
        // A reader that keeps up gets a whole slot, however large, as it would if it read the slot back.
        boolean takesAll = aheadBytes <= capacityBytes / 4;
        for (OrderedBatch batch : batches) {
            openedEnd =
                    batch.messages().filter(messages -> messages.count() > 0).isPresent() ? batch.end() : openedEnd;
            if (takesAll || aheadBytes < capacityBytes) {
                add(batch);
            }
        }
    }

    void determine(List<OrderedBatch> batches) {
        determined.addAll(batches);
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

    /** Whether a message that opens is known to lie ahead. */
    boolean hasOpenedNext() {
        return position < openedEnd;
    }

    void forgetDetermined() {
        determined.clear();
    }

    /** Whether {@link #next} has a message to return, or a gap to report. */
    boolean isReady() {
        return hasNext() && (!ahead.isEmpty() || position < Math.max(oldest, gapEnd));
    }

    /** Whether the message at the reader's position has its place, and is being opened. */
    boolean isDetermined() {
        return determinedAtPosition().isPresent();
    }

    /** The ciphertext around the next message of a secure channel, if that is ready or determined. */
    Ciphertext nextCiphertext() {
        return determinedAtPosition().orElseGet(this::first).ciphertext();
    }

    Delivery next() {
        OrderedBatch batch = first();
        int offset = (int) (position - batch.position());
        if (messages == null) {
            messages = batch.messages().orElseThrow().iterator();
            Iterators.advance(messages, offset);
        }
        Delivery delivery = new Delivery(
                batch.term(),
                position++,
                batch.batch().lane(),
                batch.sequence() + offset,
                batch.batch().isOutsiders(),
                messages.next());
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

    private OrderedBatch first() {
        OrderedBatch batch = ahead.peekFirst();
        if (batch == null) {
            throw new GapException(position, Math.max(oldest, gapEnd));
        }
        return batch;
    }

    private Optional<OrderedBatch> determinedAtPosition() {
        return determined.stream()
                .filter(batch -> batch.position() <= position && position < batch.end())
                .findFirst();
    }

    private void add(OrderedBatch batch) {
        long wanted = ahead.isEmpty() ? position : ahead.getLast().end();
        if (batch.position() <= wanted && wanted < batch.end()) {
            ahead.add(batch);
            aheadBytes += batch.weight();
            dropPassed();
        }
    }

    /** Passes over the batches that could not be opened, too. */
    private void dropPassed() {
        while (!ahead.isEmpty()
                && (ahead.getFirst().end() <= position
                        || ahead.getFirst().messages().isEmpty())) {
            OrderedBatch passed = ahead.removeFirst();
            position = Math.max(position, passed.end());
            aheadBytes -= passed.weight();
            messages = null;
        }
    }
}
