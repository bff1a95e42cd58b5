package org.sintra.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.Logs;
import org.sintra.cli.load.Assignment;
import org.sintra.cli.load.Cue;
import org.sintra.cli.load.Testimony;
import org.sintra.cli.load.Worker;

/** A child process that runs a {@link Worker}. */
final class WorkerProcess {
    private static final Duration END_PATIENCE = Duration.ofSeconds(10);

    private final Assignment assignment;
    private final Process process;
    private final Path log;
    /** Its reply to the last line that it was told. */
    private volatile @Nullable String answer;

    private WorkerProcess(Assignment assignment, Process process, Path log) {
        this.assignment = assignment;
        this.process = process;
        this.log = log;
    }

    static WorkerProcess start(List<String> command, Assignment assignment, Path log) throws IOException {
        WorkerProcess worker = new WorkerProcess(
                assignment,
                new ProcessBuilder(command).redirectError(log.toFile()).start(),
                log);
        Thread reader = new Thread(worker::collect, "worker-output");
        reader.setDaemon(true);
        reader.start();
        worker.tell(assignment);
        return worker;
    }

    Assignment assignment() {
        return assignment;
    }

    void cue(Cue cue) {
        answer = null;
        tell(cue);
    }

    boolean hasAnswered() {
        return answer != null;
    }

    Testimony testimony() {
        return new Gson().fromJson(requireNonNull(answer), Testimony.class);
    }

    /** What it has used so far, or nothing once it has ended. */
    Duration processorTime() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    void checkRunning() throws IOException {
        if (!process.isAlive()) {
            throw new IOException(
                    "%s ended with status %s%s".formatted(this, process.exitValue(), Logs.lastWords(log)));
        }
    }

    /** Stops the process, for which Java has no call, until the result is closed or this process dies. */
    Closeable freeze() throws IOException {
        Process shell = new ProcessBuilder(
                        "sh", "-c", "kill -STOP $0 && { read line; kill -CONT $0; }", String.valueOf(process.pid()))
                .start();
        return () -> {
            shell.getOutputStream().close();
            if (shell.onExit().join().exitValue() != 0) {
                throw new IOException("cannot freeze " + this);
            }
        };
    }

    void dismiss() throws IOException, InterruptedException {
        if (process.isAlive()) {
            process.getOutputStream().close();
            process.waitFor(END_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    void kill() {
        process.destroyForcibly()
                .onExit()
                .completeOnTimeout(process, END_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public String toString() {
        return assignment.isParty() ? "party " + assignment.index() : "the clients' process";
    }

    private void tell(Object line) {
        try {
            process.getOutputStream().write((new Gson().toJson(line) + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            // The process has ended, which checkRunning reports.
        }
    }

    private void collect() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(Worker.PREFIX)) {
                    answer = line.substring(Worker.PREFIX.length());
                }
            }
        } catch (IOException e) {
            // It has been killed.
        }
    }
}
