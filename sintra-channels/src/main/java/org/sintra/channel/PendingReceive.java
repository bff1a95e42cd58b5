package org.sintra.channel;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The future of one delivery. A message is taken for it only after it has been claimed, and from then on it cannot be
 * cancelled or timed out, so giving up on it never loses a message.
 */
final class PendingReceive extends CompletableFuture<Delivery> {
    private final AtomicBoolean isClaimed = new AtomicBoolean();
    private final Consumer<PendingReceive> whenGivenUp;

    PendingReceive(Consumer<PendingReceive> whenGivenUp) {
        this.whenGivenUp = whenGivenUp;
    }

    boolean claim() {
        return !isClaimed.getAndSet(true);
    }

    void succeed(Delivery delivery) {
        super.complete(delivery);
    }

    void fail(Throwable failure) {
        super.completeExceptionally(failure);
    }

    @Override
    public boolean complete(Delivery value) {
        return giveUp() && super.complete(value);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return giveUp() && super.completeExceptionally(failure);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return giveUp() ? super.cancel(mayInterruptIfRunning) : isCancelled();
    }

    private boolean giveUp() {
        boolean isInTime = claim();
        if (isInTime) {
            whenGivenUp.accept(this);
        }
        return isInTime;
    }
}
