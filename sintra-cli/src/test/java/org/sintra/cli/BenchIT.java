package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BenchIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    @Tag("soak")
    void itPrintsOneObjectAfterAFaultOnDelayedLinks() throws Exception {
        JsonObject figures = JsonParser.parseString(
                        Iterables.getOnlyElement(bench("--json", "--fault=kill", "--delay=20", "--rate=100")))
                .getAsJsonObject();

        assertThat(figures.get("messagesPerSecond").getAsDouble()).isPositive();
        assertThat(figures.getAsJsonObject("latencyMillis").get("p50").getAsDouble())
                .as("four delays at least")
                .isGreaterThan(80);
        assertThat(figures.getAsJsonObject("load").get("fault").getAsString()).isEqualTo("kill");
    }

    @Test
    void itPrintsATableForClients() throws Exception {
        assertThat(bench("--parties=1", "--clients=2"))
                .anyMatch(line -> line.matches("throughput +[0-9,.]+ messages/s"))
                .anyMatch(line -> line.startsWith("CPU, all clients"));
    }

    private List<String> bench(String... arguments) throws Exception {
        ProcessBuilder command = Shell.command("bench", "--warm-up=1", "--seconds=3", "--jvm=-XX:TieredStopAtLevel=1");
        command.command().addAll(List.of(arguments));
        Run run = shell.run(command);
        run.awaitSuccess();
        return run.out().all();
    }
}
