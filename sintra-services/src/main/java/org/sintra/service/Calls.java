package org.sintra.service;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.client.Call;
import org.sintra.service.internal.client.Requester;
import org.sintra.service.internal.client.Stub;
import org.sintra.service.internal.client.Verdict;
import org.sintra.service.internal.driver.ClientDriver;
import org.sintra.service.internal.driver.Window;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;

/** Turns a {@link Client}'s calls into inputs of its requester, and their verdicts into results and exceptions. */
final class Calls {
    /** So far off that it never comes, and so near that differences of times do not overflow. */
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(36_500);

    private static final String CLOSED = "the client is closed";

    private final ClientDriver driver;
    private final Window window = new Window();

    /** One thread, so that futures complete in order. It is replaced while it waits for a future. */
    private final ForkJoinPool callbacks =
            new ForkJoinPool(1, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);

    Calls(ClientDriver driver) {
        this.driver = driver;
    }

    byte[] await(boolean isQuery, byte[] payload, Duration timeout, BiConsumer<Requester, Call> how)
            throws InterruptedException {
        CompletableFuture<Verdict> verdict = new CompletableFuture<>();
        start(requestOf(isQuery, payload), timeout, how, verdict::complete);
        return resultOf(get(verdict));
    }

    CompletableFuture<byte[]> future(
            boolean isQuery, byte[] payload, Duration timeout, BiConsumer<Requester, Call> how) {
        CompletableFuture<byte[]> result = new CompletableFuture<>();
        Consumer<Verdict> then = verdict -> callbacks.execute(() -> {
            try {
                result.complete(resultOf(verdict));
            } catch (RequestException e) {
                result.completeExceptionally(e);
            }
        });
        try {
            start(requestOf(isQuery, payload), timeout, how, then);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            then.accept(new Verdict.NotApplied("the caller was interrupted while it waited for room"));
        }
        return result;
    }

    Stub newTicket(Duration timeout) throws InterruptedException {
        CompletableFuture<Verdict> verdict = new CompletableFuture<>();
        CompletableFuture<Stub> ticket = new CompletableFuture<>();
        start(
                new Request(true, Bytes.EMPTY),
                timeout,
                (requester, call) -> requester.newTicket(call, ticket::complete),
                verdict::complete);
        resultOf(get(verdict));
        return ticket.join();
    }

    /** The pool's idle thread ends by itself. */
    void close() {
        driver.close();
    }

    private void start(Request request, Duration timeout, BiConsumer<Requester, Call> how, Consumer<Verdict> then)
            throws InterruptedException {
        long deadline = System.nanoTime()
                + Comparators.min(Comparators.max(timeout, Duration.ZERO), LONGEST_TIMEOUT)
                        .toNanos();
        if (!window.enter(request.size(), deadline)) {
            then.accept(new Verdict.NotApplied("the client had no room for it in time"));
            return;
        }
        Call call = new Call(request, deadline, verdict -> {
            window.leave(request.size());
            then.accept(verdict);
        });
        if (!driver.submit(requester -> how.accept(requester, call))) {
            call.end(new Verdict.NotApplied(CLOSED));
        }
    }

    private static Request requestOf(boolean isQuery, byte[] payload) {
        checkArgument(
                payload.length <= ServiceLimits.MAX_PAYLOAD_BYTES,
                "the %s has %s bytes, and the limit is %s",
                isQuery ? "query" : "command",
                payload.length,
                ServiceLimits.MAX_PAYLOAD_BYTES);
        return new Request(isQuery, Bytes.copyOf(payload));
    }

    private static Verdict get(CompletableFuture<Verdict> verdict) throws InterruptedException {
        try {
            return verdict.get();
        } catch (ExecutionException e) {
            throw new AssertionError("a verdict never fails", e);
        }
    }

    private static byte[] resultOf(Verdict verdict) {
        if (verdict instanceof Verdict.NotApplied notApplied) {
            throw new NotAppliedException(notApplied.why());
        }
        if (verdict instanceof Verdict.Unknown unknown) {
            throw new OutcomeUnknownException(unknown.why());
        }
        Outcome outcome = ((Verdict.Answered) verdict).outcome();
        if (outcome.hasFailed()) {
            throw new RequestFailedException(Printable.of(outcome.bytes().unwrap()));
        }
        return outcome.bytes().unwrap();
    }
}
