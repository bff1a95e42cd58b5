package org.sintra.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Four parties under load, each a process on a heap of 128 MB, which a test kills and starts again. */
final class LoadedGroup {
    static final ImmutableList<Integer> ALL = ImmutableList.of(0, 1, 2, 3);

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int STATUS_AFTER_SIGKILL = 137;

    private final Shell shell;
    private final DealtGroup group;
    private final Load load;
    private final Ledger ledger;
    private final Map<Integer, LoadedPipe> running = new TreeMap<>();
    private final List<LoadedPipe> everStarted = new ArrayList<>();
    private final Semaphore changes = new Semaphore(0);

    LoadedGroup(Shell shell, DealtGroup group, Load load) {
        this.shell = shell;
        this.group = group;
        this.load = load;
        this.ledger = new Ledger(load);
    }

    /** How many positions some process has printed. */
    int ordered() {
        return ledger.size();
    }

    LoadedPipe party(int party) {
        return requireNonNull(running.get(party));
    }

    void startAll(long from) throws IOException {
        for (int party : ALL) {
            start(party, from);
        }
    }

    /** Starts the party, through a wrapper if one is given. */
    void start(int party, long from, String... wrapper) throws IOException {
        ProcessBuilder command = Shell.command("pipe", group.folder(party), "--from", from);
        command.command().replaceAll(word -> word.startsWith("-Xmx") ? "-Xmx128m" : word);
        // The collector would otherwise leave megabytes of garbage in place, which a histogram counts as live.
        command.command().add(1, "-XX:MarkSweepDeadRatio=0");
        command.command().addAll(0, List.of(wrapper));
        LoadedPipe pipe = new LoadedPipe(group.name(party), shell.start(command), from, load, ledger, changes::release);
        running.put(party, pipe);
        everStarted.add(pipe);
    }

    /** Takes out a party that is meant to end. */
    LoadedPipe dismiss(int party) {
        return requireNonNull(running.remove(party));
    }

    /** Sends all of the parties SIGKILL before it waits for any. */
    void kill(List<Integer> parties) throws Exception {
        List<LoadedPipe> victims = parties.stream().map(this::dismiss).toList();
        victims.forEach(victim -> victim.process.toHandle().destroyForcibly());
        for (LoadedPipe victim : victims) {
            assertThat(victim.awaitExit())
                    .as("the status; it said %s", victim.err.all())
                    .isEqualTo(STATUS_AFTER_SIGKILL);
        }
    }

    void signal(int party, String signal) throws Exception {
        shell.run(new ProcessBuilder(
                        "sh",
                        "-c",
                        "kill -" + signal + " " + party(party).process.pid()))
                .awaitSuccess();
    }

    void awaitOrdered(int lines) throws Exception {
        while (ordered() < lines) {
            int before = ordered();
            await("position " + before, () -> ordered() > before);
        }
    }

    /** Waits until every party has caught up, and has printed a line that it was given only after this call. */
    void awaitAllAtWork() throws Exception {
        Map<LoadedPipe, Integer> goals = Maps.toMap(running.values(), pipe -> pipe.ownLines() + load.window());
        for (Map.Entry<LoadedPipe, Integer> goal : goals.entrySet()) {
            LoadedPipe pipe = goal.getKey();
            while (pipe.ownLines() <= goal.getValue()) {
                long before = pipe.position();
                await("process " + pipe.number, () -> pipe.position() > before);
            }
        }
    }

    /** Ends the test: all must be at work, and what each process said was kept must have been delivered, and no more. */
    void finish() throws Exception {
        awaitAllAtWork();
        kill(List.copyOf(running.keySet()));
        for (LoadedPipe pipe : everStarted) {
            pipe.keptLines()
                    .ifPresent(kept -> assertThat(ledger.linesBefore(pipe.number))
                            .as("lines delivered from before process %s", pipe.number)
                            .isEqualTo(kept));
            assertThat(pipe.err.all())
                    .as("what process %s said", pipe.number)
                    .noneMatch(line -> line.contains("fault"));
        }
    }

    private void await(String what, BooleanSupplier condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            for (LoadedPipe pipe : running.values()) {
                if (pipe.hasEnded()) {
                    fail("process %s ended with status %s; %s", pipe.number, pipe.awaitExit(), this);
                }
            }
            if (!changes.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                    || System.nanoTime() - deadline > 0) {
                fail("waited in vain for %s; %s", what, this);
            }
            changes.drainPermits();
        }
    }

    @Override
    public String toString() {
        return running.entrySet().stream()
                .map(entry -> "%s (process %s) is at %s and said %s"
                        .formatted(
                                group.name(entry.getKey()),
                                entry.getValue().number,
                                entry.getValue().position(),
                                entry.getValue().err.soFar()))
                .collect(Collectors.joining("; "));
    }
}
