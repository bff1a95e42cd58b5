package org.sintra.channel;

import com.google.common.collect.Iterators;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.OrderedBatch;
import org.sintra.internal.wire.Bytes;

/** The latest deliveries of a channel, and the reader's place in them. Not thread-safe: {@link Inbox} guards it. */
final class DeliveryLog {
    private final long retentionBytes;

    /** The batches before the reader's position, kept so that it can go back. */
    private final Deque<OrderedBatch> read = new ArrayDeque<>();

    private final Deque<OrderedBatch> unread = new ArrayDeque<>();
    private long readBytes;
    private long unreadBytes;
    private long position;
    private long end;

    /** The rest of the first unread batch, from the reader's position on. */
    private @Nullable Iterator<Bytes> messages;

    DeliveryLog(long retentionBytes) {
        this.retentionBytes = retentionBytes;
    }

    void append(OrderedBatch batch) {
        end = batch.end();
        if (batch.batch().messageCount() > 0) {
            unread.add(batch);
            unreadBytes += batch.batch().weight();
            passReadBatches();
        }
    }

    boolean isReaderFarBehind() {
        return unreadBytes >= retentionBytes;
    }

    /** Bounds what a reader that no longer holds the channel back can leave unread. It will meet a gap. */
    void dropExcess() {
        while (unreadBytes > 2 * retentionBytes) {
            unreadBytes -= unread.removeFirst().batch().weight();
            messages = null;
        }
    }

    /** Whether {@link #next} has a message to return, or a gap to report. */
    boolean hasNext() {
        return position < end;
    }

    Delivery next() {
        OrderedBatch batch = unread.peekFirst();
        if (batch == null || batch.position() > position) {
            throw new GapException(position, batch == null ? end : batch.position());
        }
        int offset = (int) (position - batch.position());
        if (messages == null) {
            messages = batch.batch().messages();
            Iterators.advance(messages, offset);
        }
        Delivery delivery = new Delivery(position++, batch.batch().lane(), batch.sequence() + offset, messages.next());
        passReadBatches();
        return delivery;
    }

    void seek(long target) {
        long available = Stream.concat(read.stream(), unread.stream())
                .filter(batch -> batch.end() > target)
                .mapToLong(OrderedBatch::position)
                .findFirst()
                .orElse(end);
        if (available > target) {
            throw new GapException(target, available);
        }
        while (!read.isEmpty()) {
            unread.addFirst(read.removeLast());
        }
        unreadBytes += readBytes;
        readBytes = 0;
        position = target;
        messages = null;
        passReadBatches();
    }

    private void passReadBatches() {
        while (!unread.isEmpty() && unread.getFirst().end() <= position) {
            OrderedBatch passed = unread.removeFirst();
            read.add(passed);
            unreadBytes -= passed.batch().weight();
            readBytes += passed.batch().weight();
            messages = null;
        }
        while (!read.isEmpty() && readBytes + unreadBytes > retentionBytes) {
            readBytes -= read.removeFirst().batch().weight();
        }
    }
}
