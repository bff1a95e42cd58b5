package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.internal.group.GroupSpec;

class ClientFoldersTest {
    @TempDir
    Path dir;

    private Path alice;

    @BeforeEach
    void deal() throws IOException {
        alice = dealInto(dir);
    }

    @Test
    void theDealerWritesAKeyThatTheGroupKnowsAndOnlyItsOwnerReads() throws IOException {
        ClientKeys keys = ClientFolders.read(alice);
        assertThat(KeyFolders.readPublic(dir.resolve("public")).clients())
                .containsExactly(Map.entry(keys.name(), keys.key().verifyingKey()));
        assertThat(alice.toFile().list()).containsOnly("group.toml", "public.keys", "client.keys");
        assertThat(Files.getPosixFilePermissions(alice.resolve("client.keys")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void anotherKindOfFolderIsRefused() {
        assertRefused(dir.resolve("party-0"), "not a client's folder");
        assertRefused(dir.resolve("public"), "sintra client create");
        assertRefused(dir, "the folders of a whole group");
        assertRefused(dir.resolve("bob"), "cannot be read");
        assertThatThrownBy(() -> KeyFolders.readParty(alice)).hasMessageContaining("not a party's folder");
    }

    @Test
    void aDamagedOrForeignKeyIsRefused() throws IOException {
        Path file = alice.resolve("client.keys");
        byte[] content = Files.readAllBytes(file);
        content[content.length / 2] ^= 1;
        Files.write(file, content);
        assertRefused(alice, "client.keys: the file is damaged");

        Files.write(file, Files.readAllBytes(dealInto(dir.resolve("other")).resolve("client.keys")));
        assertRefused(alice, "belong to different groups");
    }

    @Test
    void aClientCannotBeAddedByEditingTheGroupFile() throws IOException {
        Files.writeString(alice.resolve("group.toml"), "[[client]]\nname = 'bob'\n", StandardOpenOption.APPEND);
        assertRefused(alice, "'sintra client' admits");
    }

    @Test
    void aFolderIsNeverOverwritten() throws IOException {
        ClientKeys old = ClientFolders.read(alice);
        ClientKeys fresh = ClientKeys.generate(old.group(), "alice", new SecureRandom());
        assertThatThrownBy(() -> ClientFolders.write(alice, fresh)).hasMessageContaining("never overwritten");
        assertThat(ClientFolders.read(alice).key().verifyingKey())
                .isEqualTo(old.key().verifyingKey());
    }

    private static Path dealInto(Path dir) throws IOException {
        GroupSpec spec = GroupSpec.loopback("test", List.of(7101)).withClients(List.of("alice"));
        KeyFolders.write(dir, Dealer.deal(spec, new SecureRandom(), (found, needed) -> {}), Map.of());
        return dir.resolve("alice");
    }

    private static void assertRefused(Path folder, String message) {
        assertThatThrownBy(() -> ClientFolders.read(folder))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(folder.toString(), message);
    }
}
