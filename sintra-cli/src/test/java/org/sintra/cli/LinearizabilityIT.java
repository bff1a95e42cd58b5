package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupSpec;

@Tag("soak")
class LinearizabilityIT {
    private static final int ROUNDS = Form.pick(1, 3);
    private static final int CALLS_PER_STEP = Form.pick(20, 200);

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    private final Random random = new Random(Form.SEED);

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void clientsSeeOneStoreWhileServersAreKilledAndFrozen() throws Exception {
        check("--secure=false");
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    @EnabledIfSystemProperty(named = "sintra.long", matches = "true")
    void andSoTheyDoOnASecureService() throws Exception {
        check("--secure");
    }

    private void check(String option) throws Exception {
        Checker checker = new Checker(shell, dir);
        DealtGroup group =
                DealtGroup.of(GroupSpec.loopback("test", FreePorts.pick(4)).withClients(List.of("alice")), dir);
        Servers servers = new Servers(shell, party -> Shell.command("serve", group.folder(party), option));
        List<String> history;
        servers.start(LoadedGroup.ALL);
        try (Callers callers = new Callers(dir.resolve("alice"))) {
            awaitAnswers(servers, callers);
            for (int round = 0; round < ROUNDS; round++) {
                disturb(servers, callers);
            }
            history = callers.finish();
        }
        servers.kill(LoadedGroup.ALL);

        String verdict = checker.verdict(history);
        assertThat(verdict).startsWith("0 linearizable");
        assertThat(checker.verdict(withALostWrite(history))).startsWith("1 not linearizable");
        System.out.printf(
                "seed %s, %s: %s; %s outcomes unknown%n",
                Form.SEED,
                option,
                verdict.substring(2),
                history.stream().filter(line -> line.endsWith("unknown")).count());
    }

    private void disturb(Servers servers, Callers callers) throws Exception {
        int victim = random.nextInt(4);
        List<Integer> killed = List.of(victim);
        List<Integer> frozen = List.of((victim + 1 + random.nextInt(3)) % 4);
        servers.kill(killed);
        awaitAnswers(servers, callers);
        servers.start(killed);

        // Nothing is ordered now until the restarted party has caught up.
        servers.signal("STOP", frozen);
        awaitAnswers(servers, callers);
        servers.signal("CONT", frozen);
        awaitAnswers(servers, callers);

        int unanswered = callers.unanswered();
        servers.signal("STOP", LoadedGroup.ALL);
        servers.await("a call to time out", () -> callers.unanswered() > unanswered);
        servers.signal("CONT", LoadedGroup.ALL);
        awaitAnswers(servers, callers);

        servers.kill(LoadedGroup.ALL);
        servers.start(LoadedGroup.ALL);
        awaitAnswers(servers, callers);
    }

    private void awaitAnswers(Servers servers, Callers callers) throws Exception {
        int goal = callers.answered() + CALLS_PER_STEP + random.nextInt(CALLS_PER_STEP);
        servers.await("answer " + goal, () -> callers.answered() >= goal);
    }

    /** The operations on one key, without the write whose value the last successful read of all has returned. */
    private static List<String> withALostWrite(List<String> history) {
        List<String> read = Splitter.on(' ')
                .splitToList(Lists.reverse(history).stream()
                        .filter(line -> line.contains(" ="))
                        .findFirst()
                        .orElseThrow());
        String write = ".* " + read.get(4).substring(1) + " (ok|unknown)";
        return history.stream()
                .filter(line -> line.contains(" " + read.get(3) + " ") && !line.matches(write))
                .toList();
    }
}
