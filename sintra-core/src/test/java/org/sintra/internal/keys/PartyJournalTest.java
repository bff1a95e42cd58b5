package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.group.Durability;
import org.sintra.internal.journal.Journal;

class PartyJournalTest {
    private final List<Membership> members = Groups.deal(4, 1);
    private final Membership member = members.get(0);
    private final Membership inMemory =
            Groups.deal(Groups.spec(4).withDurability(Durability.MEMORY), 1).get(0);

    @TempDir
    Path dir;

    private Path folder;

    @BeforeEach
    void deal() throws IOException {
        KeyFolders.write(dir, members);
        folder = dir.resolve("party-0");
    }

    @Test
    void aDealtJournalIsItsPartysAloneAndHasNoMark() throws IOException {
        assertThat(mark()).isEmpty();
        assertThatThrownBy(() -> open(folder, members.get(1))).hasMessageContaining("belongs to party 0");
    }

    @Test
    void aMissingJournalIsRefusedUntilThePartyRejoins() throws IOException {
        MoreFiles.deleteRecursively(folder.resolve("journal"), RecursiveDeleteOption.ALLOW_INSECURE);
        assertThatThrownBy(this::mark)
                .hasMessageStartingWith(folder + ": there is no journal")
                .hasMessageContaining("sintra rejoin");

        assertThat(rejoin("2031/")).isEmpty();

        assertThat(mark().map(Journal.Rejoin::freshPrefixes)).contains(List.of("2031/"));
        assertThat(folder.toFile().list()).containsOnly("group.toml", "public.keys", "secret.keys", "journal");
    }

    @Test
    void everyRejoinHasItsOwnNonceAndKeepsWhatWasThere() throws IOException {
        Files.writeString(folder.resolve("journal/evidence"), "kept");

        assertThat(rejoin()).contains(folder.resolve("journal.old-1"));
        Optional<Journal.Rejoin> first = mark();
        assertThat(rejoin()).contains(folder.resolve("journal.old-2"));

        assertThat(mark()).isPresent().isNotEqualTo(first);
        assertThat(folder.resolve("journal.old-1/evidence")).hasContent("kept");
        assertThat(folder.resolve("journal/evidence")).doesNotExist();
    }

    @Test
    void whatACrashedRejoinLeftIsNoObstacle() throws IOException {
        Files.createFile(
                Files.createDirectory(folder.resolve("journal.draft-1")).resolve("owner"));
        Files.move(folder.resolve("journal"), folder.resolve("journal.old-1"));

        assertThat(rejoin()).isEmpty();
        assertThat(mark()).isPresent();
    }

    @Test
    void aJournalThatIsOpenIsNotReplaced() throws IOException {
        Journal open = open(folder, member);
        try (open) {
            assertThatThrownBy(() -> rejoin())
                    .hasMessageContaining("already open")
                    .hasMessageContaining("stop the party");
        }
        assertThat(mark()).isEmpty();
    }

    @Test
    void aGroupInMemoryHasNothingToRejoinWith() {
        assertThatThrownBy(() -> PartyJournal.rejoin(folder, inMemory, List.of(), List.of(), new SecureRandom()))
                .hasMessageContaining("durability = \"memory\"");
    }

    @Test
    void aRunInMemoryLeavesTheJournalStaleUntilThePartyRejoins() throws IOException {
        for (int run = 0; run < 2; run++) {
            open(folder, inMemory).close();
            assertThatThrownBy(this::mark).hasMessageContainingAll("is stale", "sintra rejoin");
        }

        assertThat(rejoin()).contains(folder.resolve("journal.old-1"));
        assertThat(mark()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunInMemoryHoldsTheFolder(boolean isJournalLost) throws IOException {
        if (isJournalLost) {
            MoreFiles.deleteRecursively(folder.resolve("journal"), RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Journal open = open(folder, inMemory);
        try (open) {
            assertThat(folder.resolve("journal/stale")).exists();
            assertThatThrownBy(() -> open(folder, inMemory)).hasMessageEndingWith("already open in this process");
            assertThatThrownBy(() -> rejoin()).hasMessageContaining("already open");
        }
        assertThatThrownBy(this::mark).hasMessageContaining("sintra rejoin");
        rejoin();
        assertThat(mark()).isPresent();
    }

    @Test
    void aRunInMemoryThatIsRefusedSpoilsNothing() throws IOException {
        Journal open = open(folder, member);
        try (open) {
            assertThatThrownBy(() -> open(folder, inMemory)).hasMessageContaining("already open");
        }
        Path anothers = dir.resolve("party-1");
        assertThatThrownBy(() -> open(anothers, inMemory)).hasMessageContaining("belongs to party 1");

        assertThat(mark()).isEmpty();
        open(anothers, members.get(1)).close();
    }

    /** A folder in a file's place stops even a superuser, which permissions would not. */
    @ParameterizedTest
    @ValueSource(strings = {"lock", "stale"})
    void aRunInMemoryNeedsAFolderThatItCanWrite(String file) throws IOException {
        Files.createDirectory(folder.resolve("journal").resolve(file));

        assertThatThrownBy(() -> open(folder, inMemory))
                .hasMessageContainingAll(folder.resolve("journal").toString(), "must be writable");
    }

    private Optional<Path> rejoin(String... freshPrefixes) throws IOException {
        return PartyJournal.rejoin(folder, member, List.of(), List.of(freshPrefixes), new SecureRandom());
    }

    private Optional<Journal.Rejoin> mark() throws IOException {
        try (Journal journal = open(folder, member)) {
            return journal.rejoin();
        }
    }

    private static Journal open(Path folder, Membership member) throws IOException {
        return PartyJournal.open(folder, member.secrets(), member.group().spec().durability());
    }
}
