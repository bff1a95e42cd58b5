package org.sintra.testkit.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.KeyValueStore;
import org.sintra.service.internal.kv.Reply;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.adversary.Restarts;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.service.History;
import org.sintra.testkit.internal.service.Operation;
import org.sintra.testkit.internal.service.ServiceScenario;
import org.sintra.testkit.internal.service.Subject;

/** Porcupine judges what clients of the key-value store have seen while t parties lied to them. */
class LinearizabilityTest {
    private static final int SEEDS = Boolean.getBoolean("sintra.long") ? 100 : 3;
    private static final Subject STORE = new Subject(
            KeyValueStore::new,
            LinearizabilityTest::command,
            Optional.of(random -> Command.get(word("k", random, 2)).encode().unwrap()),
            64);

    @TempDir
    Path folder;

    @Test
    void historiesWithLiarsAreLinearizableAndAFalsifiedOneIsNot() throws Exception {
        assumeTrue(hasGo(), "Go is not installed");
        List<String> lines = new ArrayList<>();
        for (long seed = 0; seed < SEEDS; seed++) {
            for (History.Line line : historyOf(seed).lines()) {
                if (line.kind() != Operation.Kind.STALE_QUERY) {
                    lines.add(format(seed, line));
                }
            }
        }

        assertThat(lines).anyMatch(line -> line.contains(" =v"));
        assertThat(verdictOn(lines)).contains("linearizable: ").doesNotContain("not linearizable");
        assertThat(verdictOn(
                        lines.stream().map(line -> line.replace(" =v", " =lie")).toList()))
                .contains("not linearizable");
    }

    private static History historyOf(long seed) {
        Plan plan = Plan.of(
                        seed,
                        seed % 4 == 3 ? 7 : 4,
                        Workload.SERVICE,
                        Schedules.RANDOM,
                        List.of(Misbehaviour.EQUIVOCATION))
                .with(Restarts.ONE_BY_ONE);
        List<ServiceScenario> made = new ArrayList<>();
        Runs.assertClean(Simulation.run(
                plan,
                world -> {
                    made.add(new ServiceScenario(world, KeyValueStore.ID, false, STORE));
                    return made.get(0);
                },
                null));
        return made.get(0).history();
    }

    /** Each run has keys of its own, so that one call of the checker does for all. */
    private static String format(long seed, History.Line line) throws MalformedException {
        Command command = Decoder.decode(line.payload(), Command::read);
        List<String> words = new ArrayList<>(List.of(
                Long.toString(line.calledAt()),
                Long.toString(line.answeredAt().orElse(0)),
                lowerCase(command.verb()),
                seed + text(command.key())));
        command.values().forEach(value -> words.add(text(value)));
        if (line.answeredAt().isEmpty()) {
            words.add("unknown");
        } else {
            Reply reply = Decoder.decode(line.result().orElseThrow(), Reply::read);
            words.add(
                    command.isQuery() && reply.status() == Reply.Status.OK
                            ? "=" + text(reply.value())
                            : lowerCase(reply.status()));
        }
        return String.join(" ", words);
    }

    private String verdictOn(List<String> lines) throws IOException, InterruptedException {
        Process checker = new ProcessBuilder("go", "run", "-C", "../tools/linearizability", ".")
                .redirectInput(Files.write(folder.resolve("history.txt"), lines).toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(checker.getInputStream().readAllBytes(), UTF_8);
        checker.waitFor();
        return output;
    }

    private static boolean hasGo() throws InterruptedException {
        try {
            return new ProcessBuilder("go", "version").start().waitFor() == 0;
        } catch (IOException absent) {
            return false;
        }
    }

    private static byte[] command(Random random) {
        Bytes key = word("k", random, 2);
        Command command = switch (random.nextInt(6)) {
            case 0 -> Command.delete(key);
            case 1, 2 -> Command.cas(key, word("v", random, 4), word("v", random, 4));
            default -> Command.put(key, word("v", random, 4));
        };
        return command.encode().unwrap();
    }

    private static Bytes word(String prefix, Random random, int choices) {
        return Bytes.utf8(prefix + random.nextInt(choices));
    }

    private static String text(Bytes bytes) {
        return new String(bytes.unwrap(), UTF_8);
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
