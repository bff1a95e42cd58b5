package org.sintra.channel;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The future of one delivery. A message is taken for it only after it has been claimed, and from then on it cannot be
 * cancelled or timed out, so giving up on it never loses a message.
 */
final class PendingReceive extends CompletableFuture<Delivery> {
    private final AtomicBoolean isClaimed = new AtomicBoolean();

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
        return claim() && super.complete(value);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return claim() && super.completeExceptionally(failure);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return claim() ? super.cancel(mayInterruptIfRunning) : isCancelled();
    }
}
