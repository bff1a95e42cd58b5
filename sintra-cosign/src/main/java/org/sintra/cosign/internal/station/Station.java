package org.sintra.cosign.internal.station;

import io.netty.channel.ChannelException;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.ClosedException;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.tree.Call;
import org.sintra.cosign.internal.tree.Line;
import org.sintra.cosign.internal.tree.Round;
import org.sintra.cosign.internal.tree.TreeHost;
import org.sintra.cosign.internal.tree.TreeMachine;
import org.sintra.cosign.internal.tree.Vote;
import org.sintra.internal.link.Warnings;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;

/** A running witness: its machine on an event loop, and its checks on a thread beside that. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // What a task throws is handled by the guard.
public final class Station implements AutoCloseable {
    private static final Logger LOG = LogManager.getLogger(Station.class);

    /** The application's check. */
    @FunctionalInterface
    public interface Check {
        boolean accepts(String collector, byte[] statement) throws Exception;
    }

    private final Cosigner self;
    private final Check check;
    private final EventLoop loop = newLoop();
    private final ExecutorService checker =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("sintra-witness-check", true));
    private final Switchboard switchboard;
    private final TreeMachine machine;
    private final SecureRandom random = new SecureRandom();
    private final CompletableFuture<String> stopped = new CompletableFuture<>();
    private final Set<CompletableFuture<?>> results = ConcurrentHashMap.newKeySet();
    private final Warnings warnings = new Warnings(LOG, System::nanoTime);

    /** Without a socket it only collects. It throws {@link UncheckedIOException} if there are no file descriptors to be had. */
    public Station(Cosigner self, Optional<ServerSocketChannel> socket, Check check) {
        this.self = self;
        this.check = check;
        this.switchboard = new Switchboard(loop, self.roster(), this::guarded);
        this.machine = new TreeMachine(new Host(), self);
        socket.ifPresent(bound ->
                loop.submit(() -> switchboard.listen(bound, machine::accept)).syncUninterruptibly());
    }

    /**
     * Runs a round, and gives its standing when it is over or the time is up. Cancelling the future ends the round. It fails with a {@link
     * ClosedException} if the station stops first.
     */
    @SuppressWarnings("CollectionUndefinedEquality") // A future equals itself alone.
    public CompletableFuture<Round.Standing> collect(Bytes statement, int threshold, Duration timeout) {
        CompletableFuture<Round.Standing> result = new CompletableFuture<>();
        byte[] nonce = new byte[Call.NONCE_BYTES];
        random.nextBytes(nonce);
        results.add(result);
        result.whenComplete((standing, failure) -> results.remove(result));
        onLoop(() -> {
            Round round = machine.collect(statement, threshold, Bytes.wrap(nonce), result::complete);
            Future<?> deadline = loop.schedule(
                    () -> guarded(round::end), TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
            result.whenComplete((standing, failure) -> onLoop(() -> {
                deadline.cancel(false);
                round.end();
            }));
        });
        if (stopped.isDone()) {
            stop(stopped.join());
        }
        return result;
    }

    /** Completes with the reason. What follows it does not run on the thread that is stopping the station, so it may close that. */
    public CompletableFuture<String> whenStopped() {
        return stopped.isDone() ? stopped.copy() : stopped.thenApplyAsync(reason -> reason);
    }

    /** Returns when its port is free. */
    @Override
    public void close() {
        stop("the witness is closed");
        loop.terminationFuture().awaitUninterruptibly();
    }

    private static EventLoop newLoop() {
        try {
            return new SingleThreadIoEventLoop(
                    null, new DefaultThreadFactory("sintra-witness", true), NioIoHandler.newFactory());
        } catch (ChannelException noSelector) {
            throw new UncheckedIOException(new IOException("the file descriptors have run out", noSelector));
        }
    }

    private void stop(String reason) {
        if (stopped.complete(reason)) {
            loop.execute(switchboard::close);
            loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
            checker.shutdownNow();
        }
        results.forEach(result -> result.completeExceptionally(new ClosedException(stopped.join())));
    }

    private void onLoop(Runnable task) {
        try {
            loop.execute(() -> guarded(task));
        } catch (RejectedExecutionException e) {
            // It has stopped, and so have its rounds.
        }
    }

    private void guarded(Runnable task) {
        try {
            if (!stopped.isDone()) {
                task.run();
            }
        } catch (RuntimeException | Error e) {
            if (!stopped.isDone()) {
                LOG.error("The witness has stopped", e);
                stop("the witness has stopped: " + Printable.of(e.toString()));
            }
        }
    }

    private final class Host implements TreeHost {
        @Override
        public Line dial(int witness, Line.Listener listener) {
            return switchboard.dial(witness, listener);
        }

        @Override
        public void after(Duration delay, Runnable action) {
            loop.schedule(() -> guarded(action), delay.toNanos(), TimeUnit.NANOSECONDS);
        }

        @Override
        public void check(int root, Bytes statement, Consumer<Vote> then) {
            checker.execute(() -> {
                try {
                    Vote vote =
                            check.accepts(self.roster().nameOf(root), statement.toArray()) ? Vote.SIGN : Vote.REFUSE;
                    onLoop(() -> then.accept(vote));
                } catch (Throwable e) {
                    onLoop(() -> {
                        warnings.warn(
                                "check",
                                "The witness's check threw " + Printable.of(e.toString())
                                        + ", which counts as a refusal");
                        then.accept(Vote.REFUSE);
                    });
                }
            });
        }

        @Override
        public void fault(int witness, String what) {
            warnings.warn(
                    "witness " + witness,
                    "The witness " + Printable.quoted(self.roster().nameOf(witness))
                            + ", or something on the way to it, " + what + ". It is passed over");
        }

        @Override
        public void turnedAway(String why) {
            warnings.warn(why, "A caller was turned away: " + why);
        }
    }
}
