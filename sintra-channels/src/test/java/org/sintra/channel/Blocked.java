package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A call on a thread of its own that has come to wait. */
record Blocked(Thread thread, CompletableFuture<Object> outcome) {
    static Blocked in(Callable<?> call) {
        CompletableFuture<Object> outcome = new CompletableFuture<>();
        Thread thread = new Thread(() -> {
            try {
                outcome.complete(call.call());
            } catch (Exception e) {
                outcome.completeExceptionally(e);
            }
        });
        thread.start();
        while (thread.getState() != Thread.State.WAITING && thread.getState() != Thread.State.TIMED_WAITING) {
            assertThat(outcome).as("a call that should wait").isNotDone();
            LockSupport.parkNanos(100_000);
        }
        return new Blocked(thread, outcome);
    }

    Throwable failure() {
        return outcome.handle((result, failure) -> failure)
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
    }
}
