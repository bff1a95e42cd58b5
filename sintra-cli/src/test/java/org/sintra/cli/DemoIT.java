package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.cli.io.DeliveryLine;
import org.sintra.internal.wire.Bytes;

class DemoIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    @TempDir
    Path temporary;

    private List<ProcessHandle> parties = List.of();

    @AfterEach
    void killPartiesThatAFailedTestLeft() {
        parties.forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void theSurvivorsGoOnAndTheKilledPartyComesBackWithTheSameSequence() throws Exception {
        Run demo = startDemo();
        demo.awaitSuccess();
        assertThat(demo.out().all().subList(0, 8))
                .extracting(line -> DeliveryLine.parse(line).orElseThrow().sender())
                .containsOnly("party-0", "party-1", "party-2", "party-3");
        assertThat(demo.out().all().stream().skip(8)).hasSize(6).noneMatch(line -> line.contains("party-0"));
        assertThat(demo.err().all())
                .anyMatch(line -> line.matches("sintra: killed party-0 .* with SIGKILL"))
                .anyMatch(line -> line.startsWith("sintra: party-0 is back"))
                .last()
                .asString()
                .contains("all 4 parties agree");
        assertNothingIsLeft();
    }

    @EnabledIfSystemProperty(
            named = "sintra.long",
            matches = "true",
            disabledReason = "twelve processes take a minute to warm up")
    @Test
    void orderingGoesOnWithoutTheLeadingSiteAndOneServerOfEachOther() throws Exception {
        Run demo = launch("--sites", "3");
        demo.awaitMessage("started 12 processes");
        parties = demo.process().children().toList();
        assertThat(parties).hasSize(12);
        demo.awaitSuccess();

        assertThat(demo.out().all())
                .hasSize(10)
                .filteredOn(line -> line.contains("after"))
                .hasSize(4);
        assertThat(demo.err().all()).last().asString().contains("all 6 surviving servers agree");
        assertNothingIsLeft();
    }

    @Test
    void everyLineOfAFileIsDeliveredOnce() throws Exception {
        List<RealText.Line> text = new ArrayList<>(RealText.lines());
        text.add(1, new RealText.Line(Bytes.utf8("\uFEFFa party's first line"), "\uFEFFa party's first line"));
        text.add(new RealText.Line(Bytes.utf8("two returns\r\r"), "two returns\\r"));
        Run demo = startDemo(
                "--parties", "5", RealText.save(text, dir.resolve("text")).toString());
        demo.awaitSuccess();
        assertThat(demo.out().all().stream()
                        .map(line -> DeliveryLine.parse(line).orElseThrow().text())
                        .sorted())
                .containsExactlyElementsOf(
                        text.stream().map(RealText.Line::printed).sorted().toList());
        assertNothingIsLeft();
    }

    @Test
    void aSecondDeathFailsTheDemo() throws Exception {
        Run demo = startDemo();
        parties.get(2).destroyForcibly();
        assertThat(demo.awaitExit()).isEqualTo(1);
        assertThat(demo.err().all()).last().asString().startsWith("sintra: party-2 ended by itself, with status 137");
        assertNothingIsLeft();
    }

    @Test
    void aSignalLeavesNothingBehind() throws Exception {
        Run demo = startDemo();
        demo.terminate();
        assertThat(demo.awaitExit()).isNotZero();
        assertNothingIsLeft();
    }

    @Test
    void thePartiesDoNotOutliveAKilledDemo() throws Exception {
        startDemo().process().destroyForcibly();
        for (ProcessHandle party : parties) {
            // A process that nobody has reaped still counts as alive, but has no command.
            while (party.info().command().isPresent()) {
                party.onExit()
                        .completeOnTimeout(party, 100, TimeUnit.MILLISECONDS)
                        .get();
            }
        }
        assertThat(parties).allMatch(party -> party.info().command().isEmpty());
    }

    /** Returns once the parties have been started. */
    private Run launch(String... arguments) throws IOException {
        ProcessBuilder command = Shell.command("demo");
        command.command().add(1, "-Djava.io.tmpdir=" + temporary);
        command.command().addAll(List.of(arguments));
        return shell.run(command);
    }

    private Run startDemo(String... arguments) throws Exception {
        Run demo = launch(arguments);
        demo.awaitMessage("parties send");
        parties = demo.err().soFar().stream()
                .filter(line -> line.startsWith("sintra: started"))
                .map(line -> Long.parseLong(line.replaceAll(".* process (\\d+) .*", "$1")))
                .map(pid -> ProcessHandle.of(pid).orElseThrow())
                .toList();
        assertThat(parties).hasSizeGreaterThanOrEqualTo(4);
        assertThat(temporary).isNotEmptyDirectory();
        return demo;
    }

    private void assertNothingIsLeft() {
        assertThat(parties).noneMatch(ProcessHandle::isAlive);
        assertThat(temporary).isEmptyDirectory();
    }
}
