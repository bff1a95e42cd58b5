package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Protocol;

class SecureIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    private String encrypt(String id, String message) throws Exception {
        Run run = shell.sintra("encrypt", dir.resolve("public"), "-", "--id", id);
        run.type(message);
        run.process().getOutputStream().close();
        run.awaitSuccess();
        return Iterables.getOnlyElement(run.out().all());
    }

    @Test
    void anOutsidersFileIsDeliveredOnceAndBadLinesAreRefusedByNumber() throws Exception {
        DealtGroup group = DealtGroup.of(4, dir);
        Path sealed = dir.resolve("bid.sealed");
        shell.sintra(
                        "encrypt",
                        dir.resolve("public"),
                        Files.writeString(dir.resolve("bid"), "120\nfrancs"),
                        "--out",
                        sealed)
                .awaitSuccess();
        String bid = Files.readString(sealed);

        Run member = shell.sintra("pipe", group.folder(0), "--channel", "secure");
        Run first = shell.run(Shell.command("pipe", group.folder(1), "--channel", "secure", "--ciphertexts")
                .redirectInput(sealed.toFile()));
        Run second = shell.sintra("pipe", group.folder(2), "--channel", "secure", "--ciphertexts");
        member.awaitLines(1);
        second.type("plain text!\n" + encrypt("elsewhere", "121") + "\n\n" + "x".repeat(1_500_000) + "\n" + bid + " "
                + encrypt("pipe", "95") + "\r\n");
        member.awaitLines(2);
        member.type("sold\n");

        for (Run party : List.of(member, first, second)) {
            party.awaitLines(3);
            assertThat(party.out().soFar())
                    .containsExactly("0\tparty-1\t120\\nfrancs", "1\tparty-2\t95", "2\tparty-0\tsold");
        }
        second.awaitMessage("line 1 of standard input is not sent: that is not the one line of Base64");
        second.awaitMessage(
                "line 2 of standard input is not sent: the ciphertext was not made for the channel \"pipe\"");
        second.awaitMessage("line 3 of standard input is not sent: that is no ciphertext");
        second.awaitMessage("line 4 of standard input is not sent: it is longer than any ciphertext");
        member.type(bid);
        member.awaitMessage("line 2 of standard input looks like a ciphertext, and is sent as text");
    }

    @Test
    void anIdOfAnAtomicChannelIsRefusedWithAWayOut() throws Exception {
        Path party = DealtGroup.of(1, dir).folder(0);
        Run atomic = shell.sintra("pipe", party);
        atomic.type("buy 10\n");
        atomic.awaitLines(1);
        atomic.terminate();
        atomic.awaitExit();

        assertThat(shell.sintra("pipe", party, "--channel", "secure").awaitFailure(1))
                .endsWith("as atomic channel; give --channel as in earlier runs, or another --id");
    }

    @Test
    void mistakesAreNamedAndNoFileIsReplaced() throws Exception {
        Path party = DealtGroup.of(1, dir).folder(0);
        Path keys = dir.resolve("public");
        Path small = Files.writeString(dir.resolve("small"), "bid");
        Path large = Files.write(dir.resolve("large"), new byte[Protocol.MAX_PAYLOAD_BYTES + 1]);

        assertThat(shell.sintra("encrypt", keys, large).awaitFailure(1))
                .endsWith("large is longer than the limit of 1048576 bytes for a message");
        assertThat(shell.sintra("encrypt", keys, dir.resolve("absent")).awaitFailure(1))
                .contains("cannot read", "absent");
        assertThat(shell.sintra("encrypt", keys, small, "--out", small).awaitFailure(1))
                .contains("cannot write", "exists");
        assertThat(small).hasContent("bid");
        assertThat(shell.sintra("pipe", party, "--ciphertexts").awaitFailure(2)).contains("needs --channel secure");
    }
}
