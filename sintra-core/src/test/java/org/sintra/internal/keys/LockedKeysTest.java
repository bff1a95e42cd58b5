package org.sintra.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.Node;
import org.sintra.internal.wire.Bytes;

class LockedKeysTest {
    private static final Passphrase RIGHT = Passphrase.of("Zürich, 1 o'clock".toCharArray());
    private static final Bytes SALT = Bytes.wrap(new byte[Stretching.SALT_BYTES]);

    private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
    private final List<Membership> members = Groups.deal(4, 1);
    private final Path party = disk.getPath("/demo/party-0");
    private final Path file = KeyFile.SECRET.in(party);

    @BeforeEach
    void dealWithOneCheapLock() throws IOException {
        KeyLock lock = new KeyLock(RIGHT, new Stretching(8, 1, 1, SALT), new SecureRandom());
        KeyFolders.write(
                party.getParent(),
                new Dealer.Deal(ImmutableList.copyOf(members), ImmutableList.of()),
                Map.of("party-0", lock));
    }

    @AfterEach
    void closeDisk() throws IOException {
        disk.close();
    }

    @Test
    void thePassphraseGivesBackSecretsThatTheFileDoesNotShow() throws IOException {
        List<Bytes> secrets = Groups.secretsOf(members.get(0));
        byte[] content = Files.readAllBytes(file);

        assertThat(KeyFolders.isLocked(party)).isTrue();
        assertThat(Groups.secretsOf(KeyFolders.readParty(party, Optional.of(RIGHT))))
                .isEqualTo(secrets);
        assertThat(secrets)
                .noneMatch(secret -> com.google.common.primitives.Bytes.indexOf(content, secret.unwrap()) >= 0);
    }

    @Test
    void aWrongMissingOrEmptyPassphraseSaysSo() {
        assertThatThrownBy(() -> Node.open(party, "Zurich, 1 o'clock".toCharArray()))
                .hasMessage(file + ": the passphrase is wrong");
        assertThatThrownBy(() -> Node.open(party)).hasMessageContainingAll("locked", "Node.open(folder, passphrase)");
        assertThatThrownBy(() -> Node.open(party, new char[0]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("the passphrase is empty");
    }

    @Test
    void keysThatAreNotLockedOpenWithAnyPassphrase() throws IOException {
        Path other = party.resolveSibling("party-1");

        assertThat(KeyFolders.isLocked(other)).isFalse();
        assertThat(KeyFolders.readParty(other, Optional.of(RIGHT)).self()).isEqualTo(1);
    }

    @Test
    void damageAnywhereIsNotBlamedOnThePassphrase() throws IOException {
        byte[] good = Files.readAllBytes(file);
        for (int i = 0; i <= good.length; i++) {
            byte[] changed = Arrays.copyOf(good, Math.max(good.length, i + 1));
            changed[i] ^= (byte) (1 << (i % 8));
            for (byte[] damaged : List.of(changed, Arrays.copyOf(good, Math.min(i, good.length - 1)))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> KeyFolders.readParty(party, Optional.of(RIGHT)))
                        .hasMessageContaining("damaged")
                        .hasMessageNotContaining("passphrase");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            262145 | 1  | 1  | 16 | 262145 KiB of memory, and not 8 to 262144
            31     | 1  | 4  | 16 | 31 KiB of memory, and not 32 to 262144
            8      | 0  | 1  | 16 | 0 passes
            8      | 17 | 1  | 16 | 17 passes
            8      | 1  | 0  | 16 | 0 lanes
            1024   | 1  | 17 | 16 | 17 lanes
            8      | 1  | 1  | 15 | has no tag
            """)
    void aGoodChecksumDoesNotLiftTheLimits(int memoryKib, int passes, int lanes, int size, String problem)
            throws IOException {
        Stretching asked = new Stretching(memoryKib, passes, lanes, SALT);
        Files.write(
                file,
                KeyFile.LOCKED.seal(
                        new LockedKeys(asked, Bytes.wrap(new byte[12]), Bytes.wrap(new byte[size])).encode()));

        assertThatThrownBy(() -> KeyFolders.isLocked(party)).hasMessageContainingAll("damaged", problem);
    }

    /** The sample was made from the documented format with the reference implementation of Argon2. */
    @Test
    void aStoredSampleOpensAndHasTodaysCost() throws IOException {
        Path stored = Path.of("src/test/resources/locked-keys/version-1/sample");
        LockedKeys sample = KeyFile.LOCKED.parse(stored, Files.readAllBytes(stored), LockedKeys::decode);
        Stretching today = Stretching.recommended(new SecureRandom());

        assertThat(sample.unlock(sample.stretching().keyFor(RIGHT)))
                .contains("what an unlocked secret.keys holds".getBytes(UTF_8));
        assertThat(sample.stretching())
                .usingRecursiveComparison()
                .ignoringFields("salt")
                .isEqualTo(today);
        assertThat(today.salt())
                .isNotEqualTo(Stretching.recommended(new SecureRandom()).salt());
    }
}
