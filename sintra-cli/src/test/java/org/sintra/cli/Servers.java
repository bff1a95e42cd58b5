package org.sintra.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** The processes of a group's parties, which a test kills, freezes and starts again. */
final class Servers {
    private static final Duration PATIENCE = Duration.ofMinutes(Form.pick(2, 10));

    private final Shell shell;
    private final IntFunction<ProcessBuilder> commands;
    private final Map<Integer, Run> running = new TreeMap<>();

    /** What a test waits for. */
    interface Condition {
        boolean holds() throws Exception;
    }

    Servers(Shell shell, IntFunction<ProcessBuilder> commands) {
        this.shell = shell;
        this.commands = commands;
    }

    Run party(int party) {
        return requireNonNull(running.get(party));
    }

    void start(List<Integer> parties) throws IOException {
        for (int party : parties) {
            running.put(party, shell.run(commands.apply(party)));
        }
    }

    /** Sends all of them SIGKILL before it waits for any. */
    void kill(List<Integer> parties) throws Exception {
        checkAlive();
        List<Run> victims = parties.stream().map(running::remove).toList();
        victims.forEach(victim -> victim.process().toHandle().destroyForcibly());
        for (Run victim : victims) {
            victim.awaitExit();
            assertThat(victim.err().all()).noneMatch(line -> line.contains("fault") || line.contains("error"));
        }
    }

    void signal(String signal, List<Integer> parties) throws Exception {
        String ids = parties.stream()
                .map(party -> " " + party(party).process().pid())
                .collect(Collectors.joining());
        shell.run(new ProcessBuilder("sh", "-c", "kill -" + signal + ids)).awaitSuccess();
    }

    /** It polls, since files give no notice. It fails as soon as a party ends by itself. */
    void await(String what, Condition condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.holds()) {
            checkAlive();
            if (System.nanoTime() - deadline > 0) {
                fail(
                        "waited in vain for %s; the parties said %s",
                        what, Maps.transformValues(running, run -> run.err().soFar()));
            }
            TimeUnit.MILLISECONDS.sleep(5);
        }
    }

    private void checkAlive() throws Exception {
        for (Run run : running.values()) {
            if (!run.process().isAlive()) {
                fail(
                        "a party has ended with status %s; it said %s",
                        run.awaitExit(), run.err().all());
            }
        }
    }
}
