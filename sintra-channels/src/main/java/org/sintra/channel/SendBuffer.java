package org.sintra.channel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.sintra.ClosedException;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Outgoing;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/** Hands the application's messages to the protocol thread, and holds senders back while it is full. */
final class SendBuffer implements Outgoing {
    /** In place of a sequence number, when there was no room. */
    static final long FULL = -1;

    private record Awaited(long sequence, CompletableFuture<Long> future) {}

    private record Submitted(long sequence, Ciphertext ciphertext) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final int capacityBytes;
    private final Executor callbacks;
    private final Runnable whenWorkArrives;
    private final Deque<Bytes> messages = new ArrayDeque<>();
    private final Deque<Submitted> ciphertexts = new ArrayDeque<>();
    private final Deque<Awaited> awaited = new ArrayDeque<>();

    private long bytes;
    private long nextSequence;
    private boolean isOpen;
    private boolean votesToClose;
    private @Nullable String refusal;

    SendBuffer(int capacityBytes, Executor callbacks, Runnable whenWorkArrives) {
        this.capacityBytes = capacityBytes;
        this.callbacks = callbacks;
        this.whenWorkArrives = whenWorkArrives;
    }

    /** Adds a message if there is room within the time, and returns its sequence number or {@link #FULL}. */
    long put(Bytes message, long timeoutNanos) throws InterruptedException {
        return put(() -> add(message), timeoutNanos);
    }

    long put(Ciphertext ciphertext, long timeoutNanos) throws InterruptedException {
        return put(() -> add(ciphertext), timeoutNanos);
    }

    private long put(LongSupplier adder, long timeoutNanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            for (long left = timeoutNanos; refusal == null && isFull() && left > 0; ) {
                left = Waiting.await(changed, left);
            }
            return adder.getAsLong();
        } finally {
            lock.unlock();
        }
    }

    long offer(Bytes message) {
        return Waiting.locked(lock, () -> add(message));
    }

    /** Adds a message if there is room, with a future for its being ordered. */
    Optional<CompletableFuture<Long>> offerAsync(Bytes message) {
        return offerAsync(() -> add(message));
    }

    Optional<CompletableFuture<Long>> offerAsync(Ciphertext ciphertext) {
        return offerAsync(() -> add(ciphertext));
    }

    private Optional<CompletableFuture<Long>> offerAsync(LongSupplier adder) {
        return Waiting.locked(lock, () -> {
            long sequence = adder.getAsLong();
            if (sequence == FULL) {
                return Optional.empty();
            }
            awaited.add(new Awaited(sequence, new CompletableFuture<>()));
            return Optional.of(awaited.getLast().future());
        });
    }

    /** Starts to take messages, the first of which gets this number. Until then it counts as full. A later call changes nothing. */
    void open(long firstSequence) {
        Waiting.locked(lock, () -> {
            nextSequence = isOpen ? nextSequence : firstSequence;
            isOpen = true;
            changed.signalAll();
        });
    }

    /** The number of the next message, or {@link #FULL} if the buffer is not open within the time. */
    long nextSequence(long nanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (!isOpen) {
                if (refusal != null) {
                    throw new ClosedException(refusal);
                }
                if (nanos <= 0) {
                    return FULL;
                }
                nanos = Waiting.await(changed, nanos);
            }
            return nextSequence;
        } finally {
            lock.unlock();
        }
    }

    boolean isEmpty() {
        return Waiting.locked(lock, () -> count() == 0);
    }

    boolean hasRoom() {
        return Waiting.locked(lock, () -> refusal == null && !isFull());
    }

    /** Takes no more messages, and puts a vote to close behind those that it has. */
    void voteToClose(String reason) {
        Waiting.locked(lock, () -> {
            refuse(reason);
            votesToClose = true;
        });
        whenWorkArrives.run();
    }

    /** So many messages have been ordered. */
    void ordered(long count) {
        for (Awaited each : removeAwaitedBefore(count)) {
            callbacks.execute(() -> each.future().complete(each.sequence()));
        }
    }

    /** No more messages will be ordered here. */
    void end(String reason) {
        Waiting.locked(lock, () -> {
            refuse(reason);
            messages.clear();
            ciphertexts.clear();
            bytes = 0;
        });
        for (Awaited each : removeAwaitedBefore(Long.MAX_VALUE)) {
            callbacks.execute(() -> each.future().completeExceptionally(new ClosedException(reason)));
        }
    }

    @Override
    public List<Bytes> take(int maxBytes, int maxSingleBytes) {
        return Waiting.locked(lock, () -> {
            List<Bytes> taken = new ArrayList<>();
            int room = maxBytes;
            while (!messages.isEmpty()
                    && !isCiphertextNext()
                    && Encoder.sizeOfBytes(messages.getFirst().size()) <= (taken.isEmpty() ? maxSingleBytes : room)) {
                Bytes message = messages.removeFirst();
                taken.add(message);
                room -= Encoder.sizeOfBytes(message.size());
                bytes -= cost(message.size());
            }
            if (!taken.isEmpty()) {
                changed.signalAll();
            }
            return taken;
        });
    }

    @Override
    public Optional<Ciphertext> takeCiphertext(int maxBytes) {
        return Waiting.locked(lock, () -> {
            if (!isCiphertextNext() || ciphertexts.getFirst().ciphertext().size() > maxBytes) {
                return Optional.empty();
            }
            Ciphertext taken = ciphertexts.removeFirst().ciphertext();
            bytes -= cost(taken.size());
            changed.signalAll();
            return Optional.of(taken);
        });
    }

    @Override
    public int nextSize() {
        return Waiting.locked(
                lock, () -> messages.isEmpty() ? 0 : messages.getFirst().size());
    }

    @Override
    public boolean isFinished() {
        return Waiting.locked(lock, () -> votesToClose && count() == 0);
    }

    private long add(Bytes message) {
        long sequence = admit(message.size());
        if (sequence != FULL) {
            messages.add(message);
        }
        return sequence;
    }

    private long add(Ciphertext ciphertext) {
        long sequence = admit(ciphertext.size());
        if (sequence != FULL) {
            ciphertexts.add(new Submitted(sequence, ciphertext));
        }
        return sequence;
    }

    private long admit(int size) {
        if (refusal != null) {
            throw new ClosedException(refusal);
        }
        if (isFull()) {
            return FULL;
        }
        // Behind an earlier message, the machine has been woken already, or waits for its window.
        if (count() == 0) {
            whenWorkArrives.run();
        }
        bytes += cost(size);
        return nextSequence++;
    }

    private int count() {
        return messages.size() + ciphertexts.size();
    }

    private boolean isCiphertextNext() {
        return !ciphertexts.isEmpty() && ciphertexts.getFirst().sequence() == nextSequence - count();
    }

    /** Takes no more messages. The first reason stands. */
    void refuse(String reason) {
        Waiting.locked(lock, () -> {
            refusal = refusal == null ? reason : refusal;
            changed.signalAll();
        });
    }

    private List<Awaited> removeAwaitedBefore(long sequence) {
        return Waiting.locked(lock, () -> {
            List<Awaited> removed = new ArrayList<>();
            while (!awaited.isEmpty() && awaited.getFirst().sequence() < sequence) {
                removed.add(awaited.removeFirst());
            }
            return removed;
        });
    }

    private boolean isFull() {
        return !isOpen || bytes >= capacityBytes;
    }

    private static int cost(int size) {
        return size + ChannelLimits.SEND_OVERHEAD_BYTES;
    }
}
