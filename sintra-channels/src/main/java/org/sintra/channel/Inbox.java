package org.sintra.channel;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.ClosedException;
import org.sintra.channel.internal.atomic.OrderedBatch;

/** Hands a channel's deliveries from the protocol thread to the application's readers, each delivery to one of them. */
final class Inbox {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final DeliveryLog log;
    private final Executor callbacks;
    private final Runnable whenRoomReturns;
    private final Set<PendingReceive> pending = new LinkedHashSet<>();

    private @Nullable Runnable watcher;
    private @Nullable String endReason;
    private boolean hasClosedByVote;
    private boolean holdsChannelBack = true;
    private boolean hasRefused;

    Inbox(long retentionBytes, Executor callbacks, Runnable whenRoomReturns) {
        this.log = new DeliveryLog(retentionBytes);
        this.callbacks = callbacks;
        this.whenRoomReturns = whenRoomReturns;
    }

    void deliver(List<OrderedBatch> batches) {
        change(() -> {
            if (endReason != null) {
                return; // The machine runs on for a moment after an abort.
            }
            batches.forEach(log::append);
            if (!holdsChannelBack) {
                log.dropExcess();
            }
        });
    }

    /** Nothing more will come. The first reason stands. */
    void end(String reason) {
        change(() -> endReason = endReason == null ? reason : endReason);
    }

    /** Like {@link #end}, for the one end that is no failure. */
    void closeByVote(String reason) {
        change(() -> {
            if (endReason == null) {
                endReason = reason;
                hasClosedByVote = true;
            }
        });
    }

    boolean hasEnded() {
        return locked(() -> endReason != null);
    }

    boolean hasClosedByVote() {
        return locked(() -> hasClosedByVote);
    }

    /** From now on, a slow reader does not stop the channel. */
    void stopHoldingBack() {
        change(() -> holdsChannelBack = false);
    }

    void seek(long position) {
        change(() -> log.seek(position));
    }

    boolean hasRoom() {
        return locked(() -> {
            hasRefused = isFull();
            return !hasRefused;
        });
    }

    boolean hasNext() {
        return locked(log::hasNext);
    }

    /** Throws {@link ClosedException} if the reader is at the end. */
    void checkNotAtEnd() {
        locked(this::isReadable);
    }

    /** The next delivery, or null if there is none within the time. */
    @Nullable
    Delivery take(long timeoutNanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            for (long left = timeoutNanos; !isReadable(); left = Waiting.await(changed, left)) {
                if (left <= 0) {
                    return null;
                }
            }
            return next();
        } finally {
            lock.unlock();
        }
    }

    Optional<Delivery> poll() {
        return locked(() -> isReadable() ? Optional.of(next()) : Optional.empty());
    }

    CompletableFuture<Delivery> takeAsync() {
        PendingReceive receive = new PendingReceive(givenUp -> locked(() -> pending.remove(givenUp)));
        change(() -> pending.add(receive));
        return receive;
    }

    /** Sets the one action that runs after every change, unless there is one. It must not block. */
    boolean watch(Runnable action) {
        return locked(() -> {
            boolean isFirst = watcher == null;
            watcher = isFirst ? action : watcher;
            return isFirst;
        });
    }

    void unwatch() {
        change(() -> watcher = null);
    }

    private boolean isFull() {
        return holdsChannelBack && log.isReaderFarBehind();
    }

    private boolean isReadable() {
        if (!log.hasNext() && endReason != null) {
            throw new ClosedException(endReason);
        }
        return log.hasNext();
    }

    private Delivery next() {
        Delivery delivery = log.next();
        wakeChannelIfDue();
        return delivery;
    }

    private void wakeChannelIfDue() {
        if (hasRefused && !isFull()) {
            hasRefused = false;
            whenRoomReturns.run();
        }
    }

    /** Makes a change and tells everyone who waits. Futures are completed outside the lock. */
    private void change(Runnable action) {
        List<Runnable> completions = new ArrayList<>();
        Optional<Runnable> toTell = locked(() -> {
            action.run();
            while (!pending.isEmpty() && (log.hasNext() || endReason != null)) {
                PendingReceive receive = pending.iterator().next();
                pending.remove(receive);
                if (receive.claim()) {
                    completions.add(completionOf(receive));
                }
            }
            wakeChannelIfDue();
            changed.signalAll();
            return Optional.ofNullable(watcher);
        });
        completions.forEach(callbacks::execute);
        toTell.ifPresent(Runnable::run);
    }

    private Runnable completionOf(PendingReceive receive) {
        try {
            Delivery delivery = poll().orElseThrow();
            return () -> receive.succeed(delivery);
        } catch (GapException | ClosedException e) {
            return () -> receive.fail(e);
        }
    }

    private <T> T locked(Supplier<T> action) {
        return Waiting.locked(lock, action);
    }
}
