package org.sintra.channel;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.ClosedException;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.Ciphertext;

/** Hands a channel's deliveries from the protocol thread to the application's readers, each delivery to one of them. */
final class Inbox {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final DeliveryLog log;
    private final Executor callbacks;
    private final Runnable whenRoomReturns;
    private final LongConsumer replay;
    private final Set<PendingReceive> pending = new LinkedHashSet<>();

    private @Nullable Runnable watcher;
    private @Nullable String closeReason;
    private @Nullable String stopReason;
    private boolean holdsChannelBack = true;
    private boolean isReplaying;
    private volatile boolean hasStarted;
    private boolean maySkip;

    /** The positions that the machine waits for the reader to leave, if it waits. */
    private @Nullable Range<Long> awaited;

    /** {@code replay} asks for a position to be read from the journal, and is answered by {@link #replayed}. */
    Inbox(long capacityBytes, Executor callbacks, Runnable whenRoomReturns, LongConsumer replay) {
        this.log = new DeliveryLog(capacityBytes);
        this.callbacks = callbacks;
        this.whenRoomReturns = whenRoomReturns;
        this.replay = replay;
    }

    void deliver(List<OrderedBatch> batches, long end) {
        unlessStopped(() -> {
            log.append(batches, end);
            hasStarted = true;
        });
    }

    void determined(List<OrderedBatch> batches) {
        unlessStopped(() -> log.determine(batches));
    }

    /** Whether a machine has said how far the channel has come. */
    boolean hasStarted() {
        return hasStarted;
    }

    /** The machine has been replaced, and with it went any read of the journal. Those who wait ask again. */
    void onNewMachine() {
        unlessStopped(() -> {
            isReplaying = false;
            log.forgetDetermined();
        });
    }

    void pruned(long position) {
        unlessStopped(() -> log.prune(position));
    }

    void replayed(long asked, long next, List<OrderedBatch> batches) {
        unlessStopped(() -> {
            isReplaying = false;
            log.fill(asked, next, batches);
        });
    }

    /** Nothing more will come, not even from the journal. The first reason stands. */
    void end(String reason) {
        unlessStopped(() -> {
            stopReason = reason;
            log.forgetDetermined();
        });
    }

    /** Nothing more will be ordered. This is the one end that is no failure. */
    void closeByVote(String reason) {
        unlessStopped(() -> closeReason = reason);
    }

    boolean hasEnded() {
        return locked(() -> stopReason != null);
    }

    boolean hasClosedByVote() {
        return locked(() -> closeReason != null);
    }

    /** Whether the channel has closed by vote, and the reader has had all of it. */
    boolean isComplete() {
        return locked(() -> closeReason != null && !log.hasNext());
    }

    /** From now on, a slow reader does not stop the channel. */
    void stopHoldingBack() {
        change(() -> holdsChannelBack = false);
    }

    void seek(long position) {
        change(() -> log.seek(position));
    }

    long endPosition() {
        return locked(log::end);
    }

    long pinnedPosition() {
        return locked(() -> holdsChannelBack ? log.position() : Long.MAX_VALUE);
    }

    /** Whether the pinned position lies outside this range. If not, the machine is woken once it does. */
    boolean isClearOf(long from, long to) {
        return locked(() -> {
            long pinned = pinnedPosition();
            awaited = from <= pinned && pinned < to ? Range.closedOpen(from, to) : null;
            return awaited == null;
        });
    }

    /** On a secure channel, a position need not hold a message. */
    void expectSkips() {
        change(() -> maySkip = true);
    }

    boolean hasNext() {
        return locked(() -> {
            boolean isKnown = stopReason == null && (maySkip ? log.hasOpenedNext() : log.hasNext());
            return isKnown || (isAnswerable() && log.isReady());
        });
    }

    /** Throws {@link ClosedException} if the reader is at the end. */
    void checkNotAtEnd() {
        locked(this::isReadable);
    }

    /** The next delivery, or null if there is none within the time. */
    @Nullable
    Delivery take(long timeoutNanos) throws InterruptedException {
        return await(timeoutNanos, this::isReadable, this::next);
    }

    boolean hasCiphertext() {
        return locked(() -> log.isDetermined() || hasNext());
    }

    /** The ciphertext that holds the next delivery, or null if there is none within the time. It takes nothing. */
    @Nullable
    Ciphertext peekCiphertext(long timeoutNanos) throws InterruptedException {
        return await(timeoutNanos, () -> log.isDetermined() || isReadable(), log::nextCiphertext);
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

    private <T> @Nullable T await(long timeoutNanos, BooleanSupplier isThere, Supplier<T> result)
            throws InterruptedException {
        lock.lockInterruptibly();
        try {
            for (long left = timeoutNanos; !isThere.getAsBoolean(); left = Waiting.await(changed, left)) {
                if (left <= 0) {
                    return null;
                }
            }
            return result.get();
        } finally {
            lock.unlock();
        }
    }

    /** Whether a read would not wait. If it would wait for the journal, that is asked now. */
    private boolean isAnswerable() {
        if (log.isReady() || endReason() != null) {
            return true;
        }
        if (log.hasNext() && !isReplaying) {
            isReplaying = true;
            replay.accept(log.position());
        }
        return false;
    }

    private @Nullable String endReason() {
        return closeReason != null && !log.hasNext() ? closeReason : stopReason;
    }

    private boolean isReadable() {
        if (isAnswerable() && !log.isReady()) {
            throw new ClosedException(requireNonNull(endReason()));
        }
        return log.isReady();
    }

    private Delivery next() {
        Delivery delivery = log.next();
        wakeChannelIfDue();
        return delivery;
    }

    private void wakeChannelIfDue() {
        if (awaited != null && !awaited.contains(pinnedPosition())) {
            awaited = null;
            whenRoomReturns.run();
        }
    }

    /** The machine runs on for a moment after an abort. */
    private void unlessStopped(Runnable action) {
        change(() -> {
            if (stopReason == null) {
                action.run();
            }
        });
    }

    /** Makes a change and tells everyone who waits. Futures are completed outside the lock. */
    private void change(Runnable action) {
        List<Runnable> completions = new ArrayList<>();
        Optional<Runnable> toTell = locked(() -> {
            action.run();
            while (!pending.isEmpty() && isAnswerable()) {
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
