package org.sintra.channel;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.sintra.ClosedException;

/** Feeds one subscriber from a channel's inbox, on callback threads, one call at a time. */
final class DeliverySubscription implements Flow.Subscription {
    /** After so many deliveries it gives its thread up, so that other callbacks get their turn. */
    private static final int DELIVERIES_PER_TURN = 1024;

    private final Inbox inbox;
    private final Executor callbacks;
    private final Flow.Subscriber<? super Delivery> subscriber;
    private final AtomicLong demand = new AtomicLong();
    private final AtomicBoolean isOver = new AtomicBoolean();

    /** The changes not yet looked at. Whoever raises it from 0 starts a turn; it starts at 1, for the first. */
    private final AtomicInteger signals = new AtomicInteger(1);

    private volatile @Nullable RuntimeException misuse;
    private boolean isAttached;
    private boolean hasStarted;

    private DeliverySubscription(Inbox inbox, Executor callbacks, Flow.Subscriber<? super Delivery> subscriber) {
        this.inbox = inbox;
        this.callbacks = callbacks;
        this.subscriber = requireNonNull(subscriber);
    }

    static void start(Inbox inbox, Executor callbacks, Flow.Subscriber<? super Delivery> subscriber) {
        DeliverySubscription subscription = new DeliverySubscription(inbox, callbacks, subscriber);
        subscription.isAttached = inbox.watch(subscription::signal);
        if (!subscription.isAttached) {
            subscription.misuse = new IllegalStateException("a channel has one subscriber at a time");
        }
        callbacks.execute(subscription::turn);
    }

    @Override
    public void request(long count) {
        if (count > 0) {
            demand.accumulateAndGet(count, LongMath::saturatedAdd);
        } else {
            misuse = new IllegalArgumentException("a subscriber must request at least 1 delivery, not " + count);
        }
        signal();
    }

    @Override
    public void cancel() {
        if (!isOver.getAndSet(true) && isAttached) {
            inbox.unwatch();
        }
    }

    private void signal() {
        if (signals.getAndIncrement() == 0) {
            callbacks.execute(this::turn);
        }
    }

    private void turn() {
        int seen = signals.get();
        boolean hasMore;
        try {
            hasMore = feed();
        } catch (RuntimeException | Error e) {
            cancel(); // The subscriber threw. The executor logs it.
            throw e;
        }
        if (hasMore || signals.addAndGet(-seen) > 0) {
            callbacks.execute(this::turn);
        }
    }

    /** Returns whether it stopped only because its turn was up. */
    private boolean feed() {
        if (!hasStarted) {
            hasStarted = true;
            subscriber.onSubscribe(this);
        }
        // A closed node runs callbacks on the caller's thread, where each further turn would deepen the stack.
        for (int fed = 0; fed < DELIVERIES_PER_TURN || inbox.hasEnded(); fed++) {
            Optional<Delivery> delivery = isOver.get() ? Optional.empty() : next();
            if (delivery.isEmpty()) {
                return false;
            }
            demand.decrementAndGet();
            subscriber.onNext(delivery.get());
        }
        return true;
    }

    private Optional<Delivery> next() {
        RuntimeException failure = misuse;
        if (failure == null) {
            try {
                inbox.checkNotAtEnd();
                return demand.get() > 0 ? inbox.poll() : Optional.empty();
            } catch (ClosedException | GapException e) {
                failure = e;
            }
        }
        cancel();
        if (failure instanceof ClosedException && inbox.isComplete()) {
            subscriber.onComplete();
        } else {
            subscriber.onError(failure);
        }
        return Optional.empty();
    }
}
