package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    private static final Path FIRST_PROGRAM = Path.of("src/main/java/org/sintra/examples/FirstProgram.java");

    @Test
    void theReadmeShowsTheFirstProgramAsItIs() throws IOException {
        String source = Files.readString(FIRST_PROGRAM);
        String withoutPackage = source.substring(source.indexOf("import "));

        assertThat(Files.readString(Path.of("../README.md"))).contains("```java\n" + withoutPackage + "```\n");
    }

    @Test
    void theFirstProgramRunsFromItsSourceFileAndEnds(@TempDir Path dir) throws Exception {
        Path output = dir.resolve("output");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), FIRST_PROGRAM.toString())
                .redirectOutput(output.toFile())
                .redirectError(dir.resolve("errors").toFile())
                .start();
        try {
            assertThat(process.waitFor())
                    .as(Files.readString(dir.resolve("errors")))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }

        assertThat(Files.readAllLines(output)).containsExactly("hello");
    }

    @Test
    void theTutorialShowsAWholeServiceOfFortyLinesThatWorks() throws Throwable {
        String source = Files.readString(FIRST_PROGRAM.resolveSibling("Counter.java"));
        String withoutPackage = source.substring(source.indexOf("import "));

        assertThat(Files.readString(Path.of("../docs/tutorial.md"))).contains("```java\n" + withoutPackage + "```\n");
        assertThat(withoutPackage.lines()).hasSizeLessThanOrEqualTo(40);
        assertThat(outputOf(Counter::main)).containsExactly("42");
    }

    @Test
    void aReliableBroadcastOutlivesItsSender() throws Throwable {
        assertThat(outputOf(ReliableBroadcastExample::main))
                .containsExactly(
                        "party 1: the vault opens at nine",
                        "party 2: the vault opens at nine",
                        "the sender is gone",
                        "party 3: the vault opens at nine");
    }

    @Test
    void everyBidIsHeardAlike() throws Throwable {
        assertThat(outputOf(ConsistentBroadcastExample::main))
                .containsExactly(
                        "bid.0 was heard as [120, 120, 120, 120]",
                        "bid.1 was heard as [95, 95, 95, 95]",
                        "bid.2 was heard as [140, 140, 140, 140]",
                        "bid.3 was heard as [110, 110, 110, 110]");
    }

    @Test
    void aClosingIsValidForItsOwnBroadcastOnly() throws Throwable {
        assertThat(outputOf(VerifiableBroadcastExample::main))
                .containsExactly(
                        "the closing says: pay 10 to the baker",
                        "valid for payment.0: true",
                        "valid for refund.0: false",
                        "party 3: pay 10 to the baker");
    }

    @Test
    void aSplitVoteHasOneOutcome() throws Throwable {
        List<String> lines = outputOf(BinaryAgreementExample::main);

        assertThat(lines).hasSize(2);
        assertThat(lines.get(0))
                .isEqualTo("unanimous: proposed [true, true, true, true], decided [true, true, true, true]");
        assertThat(lines.get(1))
                .matches("split: proposed \\[true, false, true, false], decided \\[(true|false)(, \\1){3}]");
    }

    @Test
    void aValidatedDecisionComesWithItsProof() throws Throwable {
        List<String> lines = outputOf(ValidatedAgreementExample::main);

        assertThat(lines).hasSize(4);
        String outcome = lines.get(0).contains("true") ? "true, by trying (7|13)" : "false, by trying (2|5)";
        assertThat(lines).allMatch(line -> line.matches("factor found: " + outcome));
    }

    @Test
    void theBiasWins() throws Throwable {
        assertAllTheSame(outputOf(BiasedAgreementExample::main), 4, "factor found: true, namely 7");
    }

    @Test
    void oneOfTheProposedDaysIsChosen() throws Throwable {
        assertAllTheSame(outputOf(ArrayAgreementExample::main), 3, "release on (Monday|Tuesday|Wednesday)");
    }

    @Test
    void theCorruptServerWinsOnlyTheAuctionThatIsNotSealed() throws Throwable {
        assertThat(outputOf(AuctionExample::main))
                .containsExactly(
                        "On an atomic channel:",
                        "  Mallory reads 120 in the envelope, and gets in ahead of it",
                        "  Sold: Mallory bids 121",
                        "On a secure channel:",
                        "  Mallory reads 120 only once it is ordered, and bids too late",
                        "  Sold: Alice bids 120");
    }

    @Test
    void theNotarySignsOneDeedForEachPlotUnderOneKey() throws Throwable {
        assertThat(outputOf(NotaryExample::main))
                .containsExactly(
                        "plot 7 goes to Ada: notarized, and valid",
                        "plot 7 goes to Bo: refused",
                        "The servers have new shares, in epoch 1",
                        "plot 9 goes to Bo: notarized, and valid");
    }

    @Test
    void witnessesVouchForOneHistoryOnly() throws Throwable {
        assertThat(outputOf(CheckpointExample::main))
                .containsExactly(
                        "A second checkpoint for position 3 is refused",
                        "The delivered history: vouched for",
                        "A rewritten history: the signature is on another statement");
    }

    private static void assertAllTheSame(List<String> lines, int count, String pattern) {
        assertThat(lines).hasSize(count).containsOnly(lines.get(0));
        assertThat(lines.get(0)).matches(pattern);
    }

    private static List<String> outputOf(ThrowingConsumer<String[]> main) throws Throwable {
        PrintStream original = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            main.accept(new String[0]);
        } finally {
            System.setOut(original);
        }
        return output.toString(UTF_8).lines().toList();
    }
}
