package org.sintra.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Interner;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.sintra.cli.io.Logs;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.wire.Bytes;

/** A child process that runs {@code sintra pipe}. Threads feed its input and collect its output, so no call blocks. */
final class PartyProcess {
    /** No process can resist SIGKILL, but one that is stuck in the kernel must not hang the demo. */
    private static final Duration KILL_PATIENCE = Duration.ofSeconds(10);

    private final PartySpec party;
    private final Process process;
    private final Path log;
    private final List<String> printed = Collections.synchronizedList(new ArrayList<>());
    private final CountDownLatch outputEnded = new CountDownLatch(1);
    private final Executor feeder = Executors.newSingleThreadExecutor(
            new ThreadFactoryBuilder().setDaemon(true).build());

    private PartyProcess(PartySpec party, Process process, Path log) {
        this.party = party;
        this.process = process;
        this.log = log;
    }

    static PartyProcess start(PartySpec party, List<String> command, Path log, Interner<String> lines)
            throws IOException {
        Process process =
                new ProcessBuilder(command).redirectError(log.toFile()).start();
        PartyProcess started = new PartyProcess(party, process, log);
        new Thread(() -> started.collect(lines), party.name() + "-output").start();
        // The party drops one mark, which would otherwise be that of a line that starts with U+FEFF. It also keeps a
        // first line of binary data from passing for UTF-16.
        started.feed(List.of(Bytes.utf8("\uFEFF")), "");
        return started;
    }

    String name() {
        return party.name();
    }

    HostAndPort address() {
        return party.address();
    }

    long pid() {
        return process.pid();
    }

    int deliveries() {
        return printed.size();
    }

    List<String> printed() {
        return List.copyOf(printed);
    }

    void send(List<Bytes> lines) {
        // The party drops one carriage return, which would otherwise be that of a line that ends with one.
        feed(lines, "\r\n");
    }

    void checkRunning() throws IOException {
        if (!process.isAlive()) {
            throw new IOException(name() + " ended by itself, with status " + process.exitValue() + lastWords());
        }
    }

    /** The last line of its standard error, as the end of a sentence. */
    String lastWords() throws IOException {
        return Logs.lastWords(log);
    }

    /** Sends SIGTERM through the handle, because {@link Process#destroy} would also discard unread output. */
    void terminate() {
        process.toHandle().destroy();
    }

    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit()
                .completeOnTimeout(process, KILL_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** Whether its output has ended within the time. */
    boolean awaitEnd(Duration patience) throws InterruptedException {
        return outputEnded.await(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void feed(List<Bytes> pieces, String suffix) {
        byte[] end = suffix.getBytes(UTF_8);
        feeder.execute(() -> {
            OutputStream out = process.getOutputStream();
            try {
                for (Bytes piece : pieces) {
                    out.write(piece.unwrap());
                    out.write(end);
                }
                out.flush();
            } catch (IOException e) {
                // The process has ended, which checkRunning reports.
            }
        });
    }

    private void collect(Interner<String> lines) {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                printed.add(lines.intern(line));
            }
        } catch (IOException e) {
            // The verdict finds the missing lines.
        } finally {
            outputEnded.countDown();
        }
    }
}
