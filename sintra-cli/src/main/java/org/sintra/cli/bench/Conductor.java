package org.sintra.cli.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sintra.cli.io.FreePorts;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.load.Assignment;
import org.sintra.cli.load.Cue;
import org.sintra.cli.load.Load;
import org.sintra.cli.load.Mishap;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Testimony;
import org.sintra.cli.load.Trial;
import org.sintra.internal.group.Durability;

/** Starts a group's processes and puts them through trials, one after the other. Closing leaves nothing of them. */
public final class Conductor implements AutoCloseable {
    /** For every worker to hear of the start before it has passed. */
    private static final Duration NOTICE = Duration.ofMillis(200);

    private static final Duration STUTTER_PERIOD = Duration.ofMillis(1600);
    private static final Duration STUTTER_PAUSE = Duration.ofMillis(1500);

    private final Setup setup;
    private final Crew crew = new Crew();
    private final DelayLine delays = new DelayLine();

    private Duration untilReady = Duration.ZERO;

    private Conductor(Setup setup) throws IOException {
        this.setup = setup;
        Runtime.getRuntime().addShutdownHook(new Thread(crew::close, "sintra-stop"));
    }

    /** Returns when each sender has had a message delivered. */
    public static Conductor start(Contender contender, Setup setup, List<String> jvmOptions)
            throws IOException, InterruptedException {
        Conductor conductor = new Conductor(setup);
        try {
            conductor.start(contender, jvmOptions);
            return conductor;
        } catch (IOException | InterruptedException | RuntimeException e) {
            conductor.close();
            throw e;
        }
    }

    /** How long a start or a message may take, with every JVM cold on a busy machine and the longest delay. */
    static Duration patience(Setup setup) {
        return Duration.ofSeconds(15L * (setup.parties() + 1) + (setup.hasDelayLine() ? 100 : 0));
    }

    public Setup setup() {
        return setup;
    }

    /** Runs at full load, which is the quickest way to have the code compiled. */
    public void warmUp(int size, int seconds) throws IOException, InterruptedException {
        if (seconds > 0) {
            perform(new Trial(setup, Load.full(setup, size, seconds, 0)));
        }
    }

    /**
     * Runs one trial. None can follow one that has killed a party.
     *
     * @throws IOException if a process fails, a message is missing, or the parties disagree
     */
    public Figures run(Load load) throws IOException, InterruptedException {
        Trial trial = new Trial(setup, load);
        Performance performance = perform(trial);
        return Figures.of(trial, performance.testimonies(), performance.used(), untilReady);
    }

    /** Lets the processes exit, so that a profiler in them can write its results. */
    public void dismiss() throws IOException, InterruptedException {
        for (WorkerProcess worker : crew.all()) {
            worker.dismiss();
        }
    }

    @Override
    public void close() {
        crew.close();
        delays.close();
    }

    private void start(Contender contender, List<String> jvmOptions) throws IOException, InterruptedException {
        if (setup.durability() == Durability.SYNC
                && Set.of("tmpfs", "ramfs")
                        .contains(Files.getFileStore(crew.folder()).type())) {
            StandardError.say("the temporary folder is in memory, where a sync costs nothing; set java.io.tmpdir");
        }
        List<Integer> ports = FreePorts.pick(setup.parties());
        Path group = crew.folder().resolve("group");
        contender.prepare(setup, group, ports, setup.hasDelayLine() ? delays.inFrontOf(ports) : ports);
        List<String> options = Stream.concat(contender.jvmOptions().stream(), jvmOptions.stream())
                .toList();
        Stopwatch starting = Stopwatch.createStarted();
        for (int index = 0; index <= setup.parties(); index++) {
            if (index < setup.running() || (index == setup.parties() && setup.clients() > 0)) {
                crew.start(contender.worker(), options, new Assignment(setup, index, group.toString(), ports));
            }
        }
        Crew.await(crew.all(), patience(setup), "was not ready");
        untilReady = starting.elapsed();
    }

    /** What the healthy workers have said, by their indexes, and what they used while they were measured. */
    private record Performance(Map<Integer, Testimony> testimonies, Usage used) {}

    @CanIgnoreReturnValue
    private Performance perform(Trial trial) throws IOException, InterruptedException {
        Crew.await(crew.all(), patience(setup), "did not recover");
        Map<Boolean, List<WorkerProcess>> byFate = crew.all().stream()
                .collect(Collectors.partitioningBy(
                        worker -> trial.isVictim(worker.assignment().index())));
        List<WorkerProcess> healthy = requireNonNull(byFate.get(false));
        Instant start = Instant.now().plus(NOTICE);
        Instant measuredFrom = start.plusSeconds(trial.load().leadInSeconds());
        Instant end = measuredFrom.plusSeconds(trial.load().seconds());
        delays.setDelay(Duration.ofMillis(trial.load().delayMillis()));
        crew.all().forEach(worker -> worker.cue(new Cue(trial.load(), start.toEpochMilli())));

        watchUntil(measuredFrom, crew.all());
        Usage before = Usage.of(healthy);
        for (WorkerProcess victim : requireNonNull(byFate.get(true))) {
            afflict(victim, trial.load().fault(), measuredFrom, end);
        }
        watchUntil(end, healthy);
        Usage used = Usage.of(healthy).minus(before);

        Crew.await(healthy, patience(setup), "did not get the last messages");
        Map<Integer, Testimony> testimonies = new TreeMap<>();
        healthy.forEach(worker -> testimonies.put(worker.assignment().index(), worker.testimony()));
        Audit.check(setup, testimonies);
        return new Performance(testimonies, used);
    }

    private void afflict(WorkerProcess victim, Mishap fault, Instant from, Instant end)
            throws IOException, InterruptedException {
        if (fault == Mishap.KILL) {
            victim.kill();
            return;
        }
        for (Instant next = from;
                next.isBefore(end);
                next = fault == Mishap.STUTTER ? next.plus(STUTTER_PERIOD) : end) {
            watchUntil(next, crew.all());
            Closeable frost = victim.freeze();
            try (frost) {
                watchUntil(fault == Mishap.STUTTER ? Comparators.min(next.plus(STUTTER_PAUSE), end) : end, crew.all());
            }
        }
    }

    private static void watchUntil(Instant time, List<WorkerProcess> workers) throws IOException, InterruptedException {
        for (long left = millisUntil(time); left > 0; left = millisUntil(time)) {
            for (WorkerProcess worker : workers) {
                worker.checkRunning();
            }
            Thread.sleep(Math.min(left, NOTICE.toMillis()));
        }
    }

    private static long millisUntil(Instant time) {
        return Duration.between(Instant.now(), time).toMillis();
    }
}
