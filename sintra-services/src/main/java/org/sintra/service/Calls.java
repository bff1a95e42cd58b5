package org.sintra.service;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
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

    /**
     * A kind of call.
     *
     * @param unsent the verdict on one that never leaves, from the reason
     */
    record Way(boolean isQuery, BiConsumer<Requester, Call> entry, Function<String, Verdict> unsent) {
        static final Way COMMAND = new Way(false, Requester::order, Verdict.NotApplied::new);
        static final Way QUERY = new Way(true, Requester::order, Verdict.NotApplied::new);
        static final Way PEEK = new Way(true, Requester::peek, Verdict.NotApplied::new);

        /** An earlier call with the ticket may have been applied. */
        static Way withTicket(Stub stub) {
            return new Way(false, (requester, call) -> requester.order(stub, call), Verdict.Unknown::new);
        }
    }

    private final ClientDriver driver;
    private final Window window = new Window();

    /** One thread, so that futures complete in order. It is replaced while it waits for a future. */
    private final ForkJoinPool callbacks =
            new ForkJoinPool(1, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);

    Calls(ClientDriver driver) {
        this.driver = driver;
    }

    byte[] await(Way way, byte[] payload, Duration timeout) throws InterruptedException {
        CompletableFuture<Verdict> verdict = new CompletableFuture<>();
        start(way, payload, timeout, verdict::complete);
        return resultOf(get(verdict));
    }

    CompletableFuture<byte[]> future(Way way, byte[] payload, Duration timeout) {
        CompletableFuture<byte[]> result = new CompletableFuture<>();
        Consumer<Verdict> then = verdict -> callbacks.execute(() -> {
            try {
                result.complete(resultOf(verdict));
            } catch (RequestException e) {
                result.completeExceptionally(e);
            }
        });
        try {
            start(way, payload, timeout, then);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            then.accept(way.unsent().apply("the caller was interrupted while it waited for room"));
        }
        return result;
    }

    Stub newTicket(Duration timeout) throws InterruptedException {
        CompletableFuture<Stub> ticket = new CompletableFuture<>();
        await(
                new Way(
                        true,
                        (requester, call) -> requester.newTicket(call, ticket::complete),
                        Verdict.NotApplied::new),
                new byte[0],
                timeout);
        return ticket.join();
    }

    /** The pool's idle thread ends by itself. */
    void close() {
        driver.close();
    }

    private void start(Way way, byte[] payload, Duration timeout, Consumer<Verdict> then) throws InterruptedException {
        Request request = requestOf(way.isQuery(), payload);
        long deadline = System.nanoTime()
                + Comparators.min(Comparators.max(timeout, Duration.ZERO), LONGEST_TIMEOUT)
                        .toNanos();
        if (!window.enter(request.size(), deadline)) {
            then.accept(way.unsent().apply("the client had no room for it in time"));
            return;
        }
        Call call = new Call(request, deadline, verdict -> {
            window.leave(request.size());
            then.accept(verdict);
        });
        if (!driver.submit(requester -> way.entry().accept(requester, call))) {
            call.end(way.unsent().apply(CLOSED));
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

    static byte[] resultOf(Verdict verdict) {
        if (verdict instanceof Verdict.NotApplied notApplied) {
            throw new NotAppliedException(notApplied.why());
        }
        if (verdict instanceof Verdict.Unknown unknown) {
            throw new OutcomeUnknownException(unknown.why());
        }
        Outcome outcome = ((Verdict.Answered) verdict).outcome();
        if (outcome.hasFailed()) {
            throw new RequestFailedException(
                    "the state machine " + Printable.of(outcome.bytes().unwrap()));
        }
        return outcome.bytes().toArray();
    }
}
