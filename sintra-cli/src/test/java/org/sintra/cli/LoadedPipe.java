package org.sintra.cli;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sintra.cli.Load.LineId;
import org.sintra.cli.io.DeliveryLine;
import org.sintra.cli.io.LineReader;

/** One process of {@code sintra pipe}, which gets lines as fast as they come back, and whose output a ledger checks. */
final class LoadedPipe {
    private static final Pattern KEPT = Pattern.compile("kept (\\d+) line");

    final int number;
    final Process process;
    final Lines err;

    private final Load load;
    private final Ledger ledger;
    private final Semaphore window;
    private final Runnable onChange;
    private final Thread feeder = new Thread(this::feed);
    private final CompletableFuture<Void> output = new CompletableFuture<>();
    private final AtomicLong position;
    private final AtomicInteger ownLines = new AtomicInteger();

    LoadedPipe(String name, Process process, long from, Load load, Ledger ledger, Runnable onChange) {
        this.number = ledger.enrol(name);
        this.process = process;
        this.err = new Lines(process.getErrorStream());
        this.load = load;
        this.ledger = ledger;
        this.window = new Semaphore(load.window());
        this.onChange = onChange;
        this.position = new AtomicLong(from);
        feeder.start();
        new Thread(this::read).start();
    }

    /** The position that it must print next. */
    long position() {
        return position.get();
    }

    /** How many lines of its own input it has printed. */
    int ownLines() {
        return ownLines.get();
    }

    /** How many lines of earlier processes it said were kept, which it says before it sends any. */
    OptionalInt keptLines() throws Exception {
        for (String message : err.all()) {
            Matcher kept = KEPT.matcher(message);
            if (kept.find()) {
                return OptionalInt.of(Integer.parseInt(kept.group(1)));
            }
        }
        return ownLines() > 0 ? OptionalInt.of(0) : OptionalInt.empty();
    }

    boolean hasEnded() {
        return output.isDone();
    }

    /** Waits until all of its output is checked, and returns its status. */
    int awaitExit() throws Exception {
        output.get();
        return process.waitFor();
    }

    private void feed() {
        try (OutputStream input = process.getOutputStream()) {
            for (int line = 0; !hasEnded(); line++) {
                if (!window.tryAcquire()) {
                    input.flush();
                    window.acquire();
                }
                input.write((load.text(new LineId(number, line)) + "\n").getBytes(UTF_8));
            }
        } catch (IOException | InterruptedException e) {
            // The process has ended, and its status says why.
        }
    }

    private void read() {
        try {
            LineReader lines = new LineReader(process.getInputStream(), "the output", Integer.MAX_VALUE);
            for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next()) {
                Optional<DeliveryLine> whole = DeliveryLine.parse(new String(line.get(), UTF_8))
                        .filter(parsed -> parsed.text().length() >= load.lineBytes());
                if (whole.isPresent()) {
                    check(whole.get());
                } else {
                    // A kill may cut the last line short.
                    checkState(lines.next().isEmpty(), "the line for position %s is broken", position());
                }
            }
            output.complete(null);
        } catch (IOException | RuntimeException e) {
            output.completeExceptionally(e);
        }
        feeder.interrupt();
        onChange.run();
    }

    private void check(DeliveryLine line) {
        checkState(line.position() == position(), "position %s came in place of %s", line.position(), position());
        if (ledger.check(line).process() == number) {
            ownLines.incrementAndGet();
            window.release();
        }
        position.incrementAndGet();
        onChange.run();
    }
}
