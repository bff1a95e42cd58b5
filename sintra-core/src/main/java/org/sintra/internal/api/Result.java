package org.sintra.internal.api;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.sintra.internal.node.Handle;

/** The one result of a protocol instance, for callers that block and for those that do not. */
public final class Result<T> {
    private final Handle handle;

    /** Completed on the protocol thread, so the application's code never gets to see it. */
    private final CompletableFuture<T> value = new CompletableFuture<>();

    public Result(Handle handle) {
        this.handle = handle;
        handle.whenEnded(reason -> value.completeExceptionally(handle.closedException(reason)));
    }

    public void complete(T result) {
        value.complete(result);
    }

    public boolean isPresent() {
        return value.isDone() && !value.isCompletedExceptionally();
    }

    /** Throws if the instance has ended without a result. */
    public void checkNotEnded() {
        if (value.isCompletedExceptionally()) {
            try {
                value.join();
            } catch (CompletionException e) {
                throw closed(e);
            }
        }
    }

    public T await() throws InterruptedException {
        try {
            return value.get();
        } catch (ExecutionException e) {
            throw closed(e);
        }
    }

    public T await(Duration timeout) throws InterruptedException, TimeoutException {
        try {
            return value.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw closed(e);
        } catch (TimeoutException e) {
            throw new TimeoutException(handle.id() + " has not finished within " + timeout);
        }
    }

    /** A future of its own for each caller, completed on a callback thread. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is in the future that is returned.
    public <R> CompletableFuture<R> future(Function<T, R> view) {
        CompletableFuture<R> future = new CompletableFuture<>();
        value.whenCompleteAsync(
                (result, failure) -> {
                    if (failure == null) {
                        future.complete(view.apply(result));
                    } else {
                        future.completeExceptionally(failure);
                    }
                },
                handle.callbacks());
        return future;
    }

    /** A new exception, so that its stack trace is the caller's. */
    private RuntimeException closed(Exception wrapper) {
        return handle.closedException(
                requireNonNull(requireNonNull(wrapper.getCause()).getMessage()));
    }
}
