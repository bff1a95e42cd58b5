package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;

class PassphraseIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    @Test
    void eachPartyHasItsOwnPassphraseFromAFileOrAVariable() throws Exception {
        Path keys = dir.resolve("keys");
        Path first = Files.writeString(dir.resolve("party-0.txt"), "\uFEFFfirst\r\n");
        Files.writeString(dir.resolve("party-1.txt"), "second\n");
        Run deal = shell.sintra("deal", groupFile(2), "--out", keys, "--passphrase-file", dir.resolve("{party}.txt"));
        deal.awaitSuccess();
        ProcessBuilder rejoin = Shell.command("rejoin", keys.resolve("party-0"), "--passphrase-env", "PHRASE");
        rejoin.environment().put("PHRASE", "first");

        assertThat(deal.err().all()).noneMatch(line -> line.contains("share a passphrase"));
        assertThat(shell.sintra("pipe", keys.resolve("party-1"), "--passphrase-file", first)
                        .awaitFailure(1))
                .endsWith("secret.keys: the passphrase is wrong");
        shell.run(rejoin).awaitSuccess();
    }

    @Test
    void aDealWithoutAllItsPassphrasesOrEnoughHeapWritesNothing() throws Exception {
        Path keys = dir.resolve("keys");
        ProcessBuilder deal = Shell.command("deal", groupFile(2), "--out", keys, "--passphrase-env", "PHRASE_{party}");
        deal.environment().put("PHRASE_party_0", "same");

        assertThat(shell.run(deal).awaitFailure(1)).contains("\"PHRASE_party_1\" is not set");

        deal.environment().put("PHRASE_party_1", "same");
        deal.command().replaceAll(word -> word.startsWith("-Xmx") ? "-Xmx48m" : word);
        Run cramped = shell.run(deal);

        assertThat(cramped.awaitExit()).isEqualTo(1);
        assertThat(cramped.err().all())
                .satisfiesExactly(
                        line -> assertThat(line).contains("parties share a passphrase"),
                        line -> assertThat(line).contains("needs 64 MiB of free heap"));
        assertThat(keys).doesNotExist();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "needs util-linux's script and setsid")
    void aTerminalIsAskedWithoutEchoEvenWhileStandardInputCarriesData() throws Exception {
        Path party = dir.resolve("keys/party-0");
        Screen deal = atTerminal("", "deal", groupFile(1), "--out", party.getParent(), "--passphrase-prompt");
        deal.answer("New passphrase for party-0: ", "");
        deal.answer("is empty; try again\r\nNew passphrase for party-0: ", "sésame");
        deal.answer("The same again: ", "sésamy");
        deal.answer("differ; try again\r\nNew passphrase for party-0: ", "sésame");
        deal.answer("The same again: ", "se\u0301same");
        deal.await("dealt the keys");
        assertThat(deal.process.waitFor()).isZero();

        Screen pipe = atTerminal("echo 'buy 10' | ", "pipe", party);
        pipe.answer("Passphrase for " + party + ": ", "sésame");
        pipe.await("0\tparty-0\tbuy 10");

        ProcessBuilder detached = Shell.command("pipe", party);
        detached.command().addAll(0, List.of("setsid", "--wait"));

        assertThat(List.of(deal.shown, pipe.shown))
                .allSatisfy(shown -> assertThat(shown).doesNotContain("sésam"));
        assertThat(shell.run(detached).awaitFailure(1))
                .contains("locked", "--passphrase-file FILE or --passphrase-env NAME");
    }

    private Path groupFile(int parties) throws IOException {
        return Files.writeString(
                dir.resolve("group.toml"), GroupFile.format(GroupSpec.loopback("test", FreePorts.pick(parties))));
    }

    private Screen atTerminal(String before, Object... arguments) throws IOException {
        ProcessBuilder builder = Shell.command(arguments);
        String line = builder.command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        builder.environment().put("SHELL", "/bin/sh");
        return new Screen(shell.start(builder.command("script", "-qec", before + line, "/dev/null")));
    }

    /** What a terminal shows. Prompts have no line end, so {@link Lines} would miss them. */
    private static final class Screen {
        final Process process;
        final StringBuilder shown = new StringBuilder();
        private final Reader output;

        Screen(Process process) {
            this.process = process;
            this.output = new InputStreamReader(process.getInputStream(), UTF_8);
        }

        void await(String text) throws IOException {
            int start = shown.length();
            while (shown.indexOf(text, start) < 0) {
                int next = output.read();
                assertThat(next).as("shows \"%s\" after %s", text, shown).isNotNegative();
                shown.append((char) next);
            }
        }

        void answer(String prompt, String line) throws IOException {
            await(prompt);
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        }
    }
}
