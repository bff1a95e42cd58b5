package org.sintra.cli.pipe;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.sintra.ClosedException;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.NodeStatus;
import org.sintra.channel.Channel;
import org.sintra.channel.Delivery;
import org.sintra.channel.GapException;
import org.sintra.cli.io.DeliveryLine;
import org.sintra.cli.io.LineReader;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.QuorumWatch;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.api.Insides;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.ExitCode;

/**
 * A running party. One thread sends the input and another prints the deliveries, so that neither holds up the other;
 * the caller's thread watches the quorum and decides when to stop.
 */
final class Pipe {
    private static final Duration WATCH_PERIOD = Duration.ofMillis(100);

    /** How long a party that got a signal waits for a reader that does not take its last lines. */
    private static final Duration FLUSH_PATIENCE = Duration.ofSeconds(1);

    /** How long a party with bad input waits for the lines before it to be delivered. */
    private static final Duration BAD_INPUT_PATIENCE = Duration.ofSeconds(30);

    private final Node node;
    private final Channel channel;
    private final Intake intake;
    private final String ownName;

    /** The group in the term of the last delivery. Used by the printer alone. */
    private Group senders;

    private final Thread sender = new Thread(this::sendInput, "sintra-input");
    private final Thread printer = new Thread(this::printDeliveries, "sintra-output");

    /** Counts the lines that are printed and the probes that are ordered. */
    private final AtomicLong progress = new AtomicLong();

    private volatile CompletableFuture<?> probe = CompletableFuture.completedFuture(null);
    private volatile boolean isStopping;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Optional<Ending> joinedAt;

    // Sequence numbers of this party's own lines, which go on from those of its earlier runs.
    private volatile long lastPrinted = -1;
    private volatile long lastBeforeBadInput = Long.MAX_VALUE;

    private volatile int exitCode = ExitCode.OK;

    /** A newcomer passes over what was ordered before it {@code joinedAt}. */
    Pipe(Node node, Channel channel, Intake intake, Optional<Ending> joinedAt) {
        this.joinedAt = joinedAt;
        this.intake = intake;
        this.node = node;
        this.senders = node.group();
        this.ownName = senders.partyName(node.index());
        this.channel = channel;
    }

    /** Serves until a signal, a failure, the end of the output, or {@code isUnwanted}; returns the exit status. */
    int run(BooleanSupplier isUnwanted) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stopOnSignal, "sintra-stop"));
        // The other threads may both be blocked on their streams when the node stops.
        failWith(channel.waitDoneAsync());
        printer.start();
        sender.start();
        QuorumWatch quorum = new QuorumWatch(StandardError::say);
        StallWatch stalls = new StallWatch(StandardError::say);
        long started = System.nanoTime();

        while (isServing() && !isUnwanted.getAsBoolean()) {
            Duration now = Duration.ofNanos(System.nanoTime() - started);
            NodeStatus status = node.status();
            try {
                quorum.check(now, status, node.group().faults());
            } catch (IOException e) {
                fail(e);
            }
            boolean hasUnread = channel.canReceive();
            stalls.update(now, progress.get(), status.hasQuorum() && (hasUnread || !probe.isDone()), hasUnread);
            printer.join(WATCH_PERIOD.toMillis());
        }
        stop();
        printer.join();
        return exitCode;
    }

    /** One line for the operator. */
    static String explain(Throwable failure) {
        if (failure instanceof GapException gap) {
            return gap.getMessage()
                    + ", since this party is more than the retention behind or has missed a change of membership; to go on without them, give it no line that it has kept already, and start with --from "
                    + gap.nextAvailable();
        }
        return String.valueOf(
                failure instanceof UncheckedIOException unchecked
                        ? requireNonNull(unchecked.getCause()).getMessage()
                        : failure.getMessage());
    }

    /** After bad input the party stays until the lines before it are delivered, since they would go with it. */
    private boolean isServing() {
        return printer.isAlive() && !isStopping && lastPrinted < lastBeforeBadInput;
    }

    private void stop() {
        isStopping = true;
        stopped.countDown();
        node.close();
    }

    private void stopOnSignal() {
        stop();
        Uninterruptibles.joinUninterruptibly(printer, FLUSH_PATIENCE);
    }

    /** Reports the first cause only. What goes wrong once the party is stopping is a consequence. */
    private synchronized void fail(Throwable cause) {
        if (cause instanceof ClosedException
                && Insides.of(node, NodeRuntime.class).isLeaving()) {
            // The change of membership needs this party to the end.
            return;
        }
        if (!isStopping) {
            exitCode = ExitCode.SOFTWARE;
            StandardError.say(explain(cause));
            isStopping = true;
        }
    }

    private void sendInput() {
        LineReader input = new LineReader(System.in, "standard input", intake.maxLineBytes());
        long kept = 0;
        long sent = 0;
        try {
            kept = keptLines();
            long own = kept - joinedAt.map(ending -> ending.countOf(ownName)).orElse(0L);
            if (own > 0) {
                StandardError.say(
                        "kept %s %s that this party sent before; each is delivered once, and new input follows"
                                .formatted(own, own == 1 ? "line" : "lines"));
            }
            for (Optional<byte[]> line = intake.next(input); line.isPresent(); line = intake.next(input)) {
                try {
                    send(line.get());
                    sent++;
                } catch (IllegalArgumentException refused) {

                    StandardError.say(input.place() + " is not sent: " + refused.getMessage());
                }
            }
        } catch (IOException e) {
            exitCode = ExitCode.SOFTWARE;
            StandardError.say(e.getMessage() + (sent == 0 ? "" : "; stopping once the lines before it are delivered"));
            lastBeforeBadInput = sent == 0 ? -1 : kept + sent - 1;
            CompletableFuture.delayedExecutor(BAD_INPUT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(() -> lastBeforeBadInput = -1);
        } catch (ClosedException | InterruptedException e) {
            if (Insides.of(node, NodeRuntime.class).isLeaving()) {
                StandardError.say(
                        input.place() + " and all after it are not sent, since this party is leaving the group");
            }
            fail(e);
        }
    }

    /** A party that can only listen is no failure until it is given a line. */
    private long keptLines() throws InterruptedException {
        try {
            return channel.nextSequence();
        } catch (ClosedException cannotSend) {
            return 0;
        }
    }

    /**
     * A party that was restarted without a journal learns only later, perhaps after its input has ended, that nothing it
     * sends will be ordered. A line's future tells, and shows a stall too. One at a time is enough, and one for every line
     * would cost more than ordering them.
     */
    private void send(byte[] line) throws InterruptedException {
        if (probe.isDone() && channel.canSend()) {
            probe = intake.sendAsync(line).thenRun(progress::incrementAndGet);
            failWith(probe);
        } else {
            intake.send(line);
        }
    }

    private void failWith(CompletableFuture<?> future) {
        future.exceptionally(cause -> {
            fail(cause instanceof CompletionException ? requireNonNull(cause.getCause()) : cause);
            return null;
        });
    }

    private void printDeliveries() {
        LineWriter output = LineWriter.toStandardOutput();
        try {
            try {
                skipFirstGapIfDue(output);
                while (output.isRead()) {
                    printNext(output);
                }
            } finally {
                output.flush();
            }
        } catch (IOException | ClosedException | GapException | UncheckedIOException | InterruptedException e) {
            fail(e);
            if (!isStopping) {
                Uninterruptibles.awaitUninterruptibly(stopped);
            }
        }
    }

    private void skipFirstGapIfDue(LineWriter output) throws IOException, InterruptedException {
        try {
            if (joinedAt.isPresent()) {
                printNext(output);
            }
        } catch (GapException gap) {
            if (gap.nextAvailable() > joinedAt.orElseThrow().position()) {
                throw gap;
            }
            StandardError.say("this party has joined later than the channel began; it prints from position "
                    + gap.nextAvailable());
            channel.seek(gap.nextAvailable());
        }
    }

    private void printNext(LineWriter output) throws IOException, InterruptedException {
        Delivery delivery = channel.receiveDelivery();
        if (senders.term() != delivery.term()) {
            senders = node.group().at(delivery.term());
        }
        String name = senders.partyName(delivery.sender());
        output.write(new DeliveryLine(delivery.position(), name, Printable.of(delivery.payload())).format());
        progress.incrementAndGet();
        if (name.equals(ownName)) {
            lastPrinted = delivery.sequence();
        }
        if (!channel.canReceive()) {
            output.flush();
        }
    }
}
