package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.keys.KeyFolders;

class DealIT {
    private static final Path FOUR = Path.of("../config/four.toml");

    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    @Test
    void eachPartyGetsAFolderThatIsNeverOverwritten() throws Exception {
        Path out = dir.resolve("keys");
        Run deal = shell.sintra("deal", FOUR, "--out", out);
        deal.awaitSuccess();
        assertThat(deal.out().all()).isEmpty();
        assertThat(out.toFile().list()).containsOnly("zurich", "tokyo", "new-york", "california", "alice", "public");
        assertThat(KeyFolders.readParty(out.resolve("tokyo")).group().spec()).isEqualTo(GroupFile.read(FOUR));
        Path secret = out.resolve("tokyo/secret.keys");
        assertThat(Files.getPosixFilePermissions(secret)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        byte[] before = Files.readAllBytes(secret);
        assertThat(shell.sintra("deal", FOUR, "--out", out).awaitFailure(1)).contains("never overwritten");
        assertThat(secret).hasBinaryContent(before);
    }

    @Test
    @Tag("soak")
    void theSearchForPrimesIsShownAndIsNotBegunInVain() throws Exception {
        Path file = Files.writeString(
                dir.resolve("group.toml"),
                "name = 'one'\ncertificates = 'rsa'\n[[party]]\nname = 'a'\naddress = '127.0.0.1:7101'\n");
        Path out = dir.resolve("keys");

        Run deal = shell.run(Shell.optimizing(Shell.command("deal", file, "--out", out)));
        deal.awaitSuccess();

        assertThat(deal.err().all().subList(0, 3))
                .map(line -> line.replaceAll(".*: ", ""))
                .containsExactly("0 of 6 found", "1 of 6 found", "2 of 6 found");
        assertThat(KeyFolders.readParty(out.resolve("a")).group().spec()).isEqualTo(GroupFile.read(file));
        assertThat(shell.sintra("deal", file, "--out", out).awaitFailure(1))
                .contains("never overwritten")
                .doesNotContain("primes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '# Four' | 'faults = 2 #' | :1: faults = 2 needs at least 7 parties
            tokyo    | zurich         | :9: name "zurich" repeats "zurich" of line 5
            tokyo    | ../tōkyō       | :9: name "../tōkyō" contains "/"
            7102     | 7101           | :10: address "127.0.0.1:7101" repeats
            7102     | 71020          | :10: address "127.0.0.1:71020" has a bad port
            address  | adress         | :6: unknown key "adress"; did you mean "address"?
            """)
    void aWrongGroupFileGetsOneLineAndLeavesNothing(String right, String wrong, String message) throws Exception {
        Path file = Files.writeString(
                dir.resolve("group.toml"), Files.readString(FOUR).replace(right, wrong));
        assertThat(shell.sintra("deal", file, "--out", dir.resolve("keys")).awaitFailure(1))
                .startsWith("sintra: " + file + message);
        assertThat(dir.toFile().list()).containsExactly("group.toml");
    }
}
