package org.sintra.cli.bench;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.load.Assignment;
import org.sintra.internal.text.Printable;

/** The processes and the folder of one run. Closing, from any thread, leaves nothing of them. */
final class Crew implements AutoCloseable {
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms256m",
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:-UsePerfData");

    private static final Duration POLL = Duration.ofMillis(20);

    private final Path folder = Files.createTempDirectory("sintra-bench-");
    private final List<WorkerProcess> workers = new CopyOnWriteArrayList<>();
    private boolean isClosed;

    Crew() throws IOException {}

    Path folder() {
        return folder;
    }

    List<WorkerProcess> all() {
        return workers;
    }

    synchronized void start(Class<?> main, List<String> jvmOptions, Assignment assignment) throws IOException {
        if (isClosed) {
            throw new IOException("the benchmark was stopped");
        }
        List<String> command = ImmutableList.<String>builder()
                .add(Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .addAll(JVM_OPTIONS)
                .add("-cp", System.getProperty("java.class.path"))
                .addAll(jvmOptions)
                .add(main.getName())
                .build();
        workers.add(WorkerProcess.start(command, assignment, folder.resolve(assignment.index() + ".log")));
    }

    /** Waits until all of some workers have answered, and fails if one ends or the time runs out. */
    static void await(List<WorkerProcess> some, Duration patience, String failure)
            throws IOException, InterruptedException {
        Stopwatch waited = Stopwatch.createStarted();
        for (WorkerProcess awaited : some) {
            while (!awaited.hasAnswered()) {
                for (WorkerProcess worker : some) {
                    worker.checkRunning();
                }
                if (waited.elapsed().compareTo(patience) > 0) {
                    throw new IOException("%s %s within %s s".formatted(awaited, failure, patience.toSeconds()));
                }
                Thread.sleep(POLL.toMillis());
            }
        }
    }

    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            workers.forEach(WorkerProcess::kill);
            try {
                // Nobody else can write to a temporary folder, so nobody can slip a link into it.
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                StandardError.say("could not remove " + Printable.of(folder.toString()));
            }
        }
    }
}
