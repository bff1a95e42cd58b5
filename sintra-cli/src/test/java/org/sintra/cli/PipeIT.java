package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.net.InetAddresses;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.Durability;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.wire.Limits;

class PipeIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    @Test
    void aPartySaysWhomItWaitsForAndThenPrintsEachLineAtOnce() throws Exception {
        DealtGroup group = DealtGroup.of(2, dir);
        Run first = shell.sintra("pipe", group.folder(0), "--channel", "atomic", "--id", "orders");
        first.type("early\n");
        first.awaitMessage("no quorum; waiting for party-1 (connection refused)");

        Run second = shell.sintra("pipe", group.folder(1), "--id", "orders");
        second.process().getOutputStream().close();
        first.awaitMessage("the wait is over");
        second.awaitLines(1);
        first.type("late\r\n");
        second.awaitLines(2);

        assertThat(second.out().soFar()).containsExactly("0\tparty-0\tearly", "1\tparty-0\tlate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reliable", "consistent"})
    void aChannelWithoutTotalOrderDeliversAndReplays(String kind) throws Exception {
        DealtGroup group = DealtGroup.of(2, dir);
        Run sender = shell.sintra("pipe", group.folder(0), "--channel", kind);
        Run before = shell.sintra("pipe", group.folder(1), "--channel", kind);
        sender.type("one\ntwo\n");
        before.awaitLines(2);
        before.process().destroyForcibly().waitFor();

        Run after = shell.sintra("pipe", group.folder(1), "--channel", kind, "--from", 1);
        after.type("three\n");
        after.awaitLines(2);

        assertThat(after.out().soFar()).containsExactly("1\tparty-0\ttwo", "2\tparty-1\tthree");
    }

    @Test
    void aLineOverTheLimitEndsThePartyOnceTheLinesBeforeItAreDelivered() throws Exception {
        DealtGroup group = DealtGroup.of(2, dir);
        String tooLong = "x".repeat(Limits.MAX_PAYLOAD_BYTES + 1);
        Path input = Files.writeString(dir.resolve("input"), "one\ntwo\n" + tooLong + "\nfour\n");
        Run sender = shell.run(Shell.command("pipe", group.folder(0)).redirectInput(input.toFile()));
        sender.awaitMessage("line 3 of standard input is longer than the limit of 1048576 bytes");

        Run latecomer = shell.sintra("pipe", group.folder(1));
        latecomer.awaitLines(2);

        assertThat(sender.awaitExit()).isEqualTo(1);
        assertThat(sender.out().all())
                .containsExactly("0\tparty-0\tone", "1\tparty-0\ttwo")
                .isEqualTo(latecomer.out().soFar());
    }

    @Test
    void aRestartedPartyReplaysFromWhereItIsToldAndSendsOn() throws Exception {
        Path folder = DealtGroup.of(1, dir).folder(0);
        Run before = shell.sintra("pipe", folder);
        before.type("one\ntwo\n");
        before.awaitLines(2);
        before.process().destroyForcibly().waitFor();

        // The bad line shows that replayed lines do not pass for the one before it.
        Path input = Files.writeString(dir.resolve("input"), "three\n" + "x".repeat(Limits.MAX_PAYLOAD_BYTES + 1));
        Run after = shell.run(Shell.command("pipe", folder, "--from", 1).redirectInput(input.toFile()));

        assertThat(after.awaitExit()).isEqualTo(1);
        assertThat(after.err().all().get(0)).startsWith("sintra: kept 2 lines");
        assertThat(after.out().all()).containsExactly("1\tparty-0\ttwo", "2\tparty-0\tthree");
    }

    @Test
    void aGapNamesTheFirstPositionThatWorks() throws Exception {
        GroupSpec forgetful = GroupSpec.loopback("test", FreePorts.pick(1)).withRetentionBytes(1 << 20);
        Path folder = DealtGroup.of(forgetful, dir).folder(0);
        Run before = shell.sintra("pipe", folder);
        for (int line = 1; line <= 30; line++) {
            before.type("x".repeat(100_000) + "\n");
            before.awaitLines(line);
        }
        before.terminate();
        before.awaitExit();

        Run refused = shell.sintra("pipe", folder);
        assertThat(refused.awaitExit()).isEqualTo(1);
        assertThat(refused.out().all()).isEmpty();
        String advice =
                Iterables.getOnlyElement(Iterables.filter(refused.err().all(), line -> !line.contains("kept 30")));
        assertThat(advice).matches("sintra: .* no longer kept, since .* --from \\d+");

        int from = Integer.parseInt(advice.replaceAll(".* ", ""));
        Run after = shell.sintra("pipe", folder, "--from", from);
        after.awaitLines(30 - from);
        assertThat(after.out().soFar()).isEqualTo(before.out().all().subList(from, 30));
    }

    @Test
    void aDamagedJournalIsNamedInOneLine() throws Exception {
        Path folder = DealtGroup.of(1, dir).folder(0);
        Run before = shell.sintra("pipe", folder);
        before.type("one\n");
        before.awaitLines(1);
        before.process().destroyForcibly().waitFor();
        Path segment;
        try (Stream<Path> files = Files.walk(folder)) {
            segment = files.filter(file -> file.toString().endsWith(".log"))
                    .findFirst()
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(segment);
        bytes[100] ^= 1;
        Files.write(segment, bytes);

        assertThat(shell.sintra("pipe", folder).awaitFailure(1)).contains("damaged", segment + " at offset");
    }

    @Test
    void withoutDurabilityARestartedPartyCatchesUpAndSaysThatItCannotSend() throws Exception {
        DealtGroup group =
                DealtGroup.of(GroupSpec.loopback("test", FreePorts.pick(4)).withDurability(Durability.MEMORY), dir);
        Run witness = shell.sintra("pipe", group.folder(1));
        shell.sintra("pipe", group.folder(2));
        shell.sintra("pipe", group.folder(3));
        Run before = shell.sintra("pipe", group.folder(0));
        before.type("before\n");
        witness.awaitLines(1);
        before.process().destroyForcibly().waitFor();

        Run after = shell.sintra("pipe", group.folder(0));
        after.type("after\n");
        after.process().getOutputStream().close();

        after.awaitMessage("before it was restarted");
        assertThat(after.awaitExit()).isEqualTo(1);
        assertThat(after.out().all()).containsExactly("0\tparty-0\tbefore");
    }

    @Test
    void anEndlessFirstLineIsRefusedWithoutAQuorum() throws Exception {
        Run run = shell.run(Shell.command("pipe", DealtGroup.of(4, dir).folder(0))
                .redirectInput(Path.of("/dev/zero").toFile()));
        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.err().all())
                .filteredOn(message -> !message.contains("quorum"))
                .containsExactly(
                        "sintra: line 1 of standard input is longer than the limit of 1048576 bytes for a message");
    }

    @Test
    void aClosedOutputEndsThePartyQuietly() throws Exception {
        Process party = shell.start(Shell.command("pipe", DealtGroup.of(1, dir).folder(0)));
        party.getInputStream().close();
        party.getOutputStream().write("unread\n".getBytes(UTF_8));
        party.getOutputStream().flush();
        assertThat(party.waitFor()).isZero();
        assertThat(party.getErrorStream()).isEmpty();
    }

    @Test
    void partiesWhoseGroupFilesDifferSaySoAndDoNotLink() throws Exception {
        DealtGroup group = DealtGroup.of(2, dir);
        Path file = group.folder(1).resolve("group.toml");
        Files.writeString(file, Files.readString(file).replace("fast-path = true", "fast-path = false"));
        assertNoLink(group.folder(0), group.folder(1), "group file differs");
    }

    @Test
    void aPartyOfAnotherDealExitsAndTheRestGoOn() throws Exception {
        DealtGroup group = DealtGroup.of(4, dir.resolve("one"));
        DealtGroup other = DealtGroup.of(group.spec(), dir.resolve("other"));
        Run witness = shell.sintra("pipe", group.folder(0));
        shell.sintra("pipe", group.folder(1));
        shell.sintra("pipe", group.folder(2));
        witness.type("before\n");
        witness.awaitLines(1);

        Run stranger = shell.sintra("pipe", other.folder(3));

        assertThat(stranger.awaitExit()).isEqualTo(1);
        // Warnings about single links may come before or after it.
        assertThat(stranger.err().all())
                .filteredOn(line -> line.contains("this party holds keys of another group"))
                .hasSize(1);
        witness.awaitMessage("keys of another group");
        witness.type("after\n");
        witness.awaitLines(2);
    }

    @Test
    void keysOfAnotherGroupAreRefused() throws Exception {
        DealtGroup group = DealtGroup.of(4, dir.resolve("one"));
        DealtGroup other = DealtGroup.of(group.spec(), dir.resolve("other"));
        Files.copy(
                other.folder(0).resolve("secret.keys"),
                group.folder(0).resolve("secret.keys"),
                StandardCopyOption.REPLACE_EXISTING);
        assertThat(shell.sintra("pipe", group.folder(0)).awaitFailure(1))
                .contains(group.folder(0).toString(), "different groups");
    }

    @Test
    void aPortInUseIsNamed() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddresses.forString("127.0.0.1"))) {
            DealtGroup group = DealtGroup.of(GroupSpec.loopback("test", List.of(taken.getLocalPort())), dir);
            assertThat(shell.sintra("pipe", group.folder(0)).awaitFailure(1))
                    .contains("127.0.0.1:" + taken.getLocalPort(), "in use");
        }
    }

    @Test
    void aBadIdIsRefused() throws Exception {
        Run run = shell.sintra("pipe", DealtGroup.of(1, dir).folder(0), "--id", "x".repeat(300));
        assertThat(run.awaitFailure(2)).contains("--id", "255");
    }

    private void assertNoLink(Path one, Path other, String reason) throws Exception {
        List<Run> runs = List.of(shell.sintra("pipe", one), shell.sintra("pipe", other));
        for (Run run : runs) {
            run.type("never ordered\n");
        }
        for (Run run : runs) {
            run.awaitMessage(reason);
            run.awaitMessage("no quorum");
            assertThat(run.out().soFar()).isEmpty();
            assertThat(run.err().soFar()).allMatch(line -> line.startsWith("sintra: ") && !line.contains("is over"));
        }
    }
}
