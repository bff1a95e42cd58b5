package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.wire.Bytes;

final class FolderVaultTest {
    @TempDir
    Path dir;

    private Path party;
    private Path file;
    private SecretKeys secrets;
    private FolderVault vault;

    @BeforeEach
    void deal() throws IOException {
        KeyFolders.write(dir.resolve("keys"), Groups.deal(4, 1));
        party = dir.resolve("keys/party-0");
        file = KeyFile.SECRET.in(party);
        secrets = KeyFolders.readParty(party).secrets().withAgenda(Bytes.utf8("later"));
        vault = new FolderVault(party, Optional.empty());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theOldSecretsAreOverwritten(boolean isLinked) throws IOException {
        Path real = isLinked ? Files.move(file, dir.resolve("elsewhere")) : file;
        if (isLinked) {
            Files.createSymbolicLink(file, real);
        }
        Path sameBlocks = Files.createLink(dir.resolve("witness"), real);

        vault.keep(secrets);

        assertThat(Files.readAllBytes(sameBlocks)).containsOnly(0);
        assertThat(real).hasBinaryContent(FolderVault.contentOf(secrets, Optional.empty()));
    }

    @Test
    void aCrashBeforeTheRenamingLeavesTheKeysAndNoDraft() throws IOException {
        byte[] before = Files.readAllBytes(file);
        Path former = Files.createLink(party.resolve("secret.keys.former"), file);
        Path draft = Files.write(party.resolve("secret.keys.draft"), before);
        Path sameBlocks = Files.createLink(dir.resolve("witness"), draft);

        vault.eraseLeftovers();

        assertThat(file).hasBinaryContent(before);
        assertThat(List.of(former, draft)).noneMatch(Files::exists);
        assertThat(Files.readAllBytes(sameBlocks)).containsOnly(0);
    }

    @Test
    void aGroupFileOfThePresentTermKeepsItsComments() throws IOException {
        Path groupFile = party.resolve(PublicFiles.GROUP_FILE);
        Files.writeString(groupFile, "# ours\n", StandardOpenOption.APPEND);

        vault.keep(GroupFile.read(groupFile));

        assertThat(groupFile).content().endsWith("# ours\n");
    }
}
