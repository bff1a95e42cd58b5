package org.sintra.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.internal.journal.SampleJournal.AGREEMENT;
import static org.sintra.internal.journal.SampleJournal.CHANNEL;
import static org.sintra.internal.journal.SampleJournal.OWNER;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.internal.journal.Journal.Owner;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** A journal on real files. The tests of crashes and damage are in the testkit, with the simulated disk. */
class JournalTest {
    private static final List<Change> VOTE = List.of(new Change.Keep(1, Bytes.utf8("vote")));

    @TempDir
    Path folder;

    /** Says whether it got the journal, and holds it until its input ends. */
    static final class OtherProcess {
        private OtherProcess() {}

        public static void main(String[] arguments) {
            try (Journal journal = Journal.open(Path.of(arguments[0]), OWNER)) {
                System.out.println("opened " + journal.rejoin().orElseThrow().freshPrefixes());
                System.in.readAllBytes();
            } catch (IOException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @BeforeEach
    void deal() throws IOException {
        SampleJournal.deal(folder);
    }

    @Test
    void theStoredSampleOfVersionOneOpens() throws Exception {
        Path sample = Path.of(getClass().getResource("/journal/version-1").toURI());
        Path copy = folder.resolve("copy");
        try (Stream<Path> paths = Files.walk(sample)) {
            for (Path path : paths.toList()) {
                Files.copy(path, copy.resolve(sample.relativize(path)));
            }
        }

        try (Journal journal = Journal.open(copy, OWNER)) {
            assertThat(journal.rejoin()).contains(SampleJournal.REJOIN);
            assertThat(journal.peek(AGREEMENT).orElseThrow()).isEqualTo(Map.of(1L, Bytes.utf8("decided")));
            Recovered channel = journal.open(CHANNEL, SampleJournal.RETENTION_BYTES);
            assertThat(channel.live()).isEqualTo(Map.of(14L, SampleJournal.batch(14), 100L, Bytes.utf8("long-lived")));
            assertThat(channel.extent()).isEqualTo(new Extent(9, 90, 90));
            assertThat(channel.log().readFromSlot(0, Long.MAX_VALUE))
                    .isEqualTo(LongStream.range(9, SampleJournal.SLOTS)
                            .mapToObj(slot -> new Entry(
                                    slot, 10 * slot, Bytes.utf8("cut " + slot), List.of(SampleJournal.batch(slot))))
                            .toList());
        }
    }

    @Test
    void aSecondOpenInOneProcessFailsAndLeavesTheLockInPlace() throws Exception {
        try (Journal first = Journal.open(folder, OWNER)) {
            assertThatThrownBy(() -> Journal.open(folder.resolve("."), OWNER))
                    .hasMessageEndingWith("is already open in this process");

            Process other = startOtherProcess();
            other.getOutputStream().close();
            assertThat(other.inputReader().readLine())
                    .isEqualTo("the journal at %s is held by another process", folder);
            assertThat(other.waitFor()).isZero();
            first.open(AGREEMENT, 0).log().commit(VOTE, 0);
        }
        try (Journal second = Journal.open(folder, OWNER)) {
            assertThat(second.peek(AGREEMENT)).isPresent();
        }
    }

    @Test
    void theLockEndsWithItsProcess() throws Exception {
        Process other = startOtherProcess();
        try {
            assertThat(other.inputReader().readLine()).isEqualTo("opened [votes/new/]");
            assertThatThrownBy(() -> Journal.open(folder, OWNER)).hasMessageEndingWith("is held by another process");
        } finally {
            other.destroyForcibly().waitFor();
        }
        Journal.open(folder, OWNER).close();
    }

    @Test
    void aClosedJournalWritesNothingAndClosingAgainReleasesNothing() throws IOException {
        Journal first = Journal.open(folder, OWNER);
        InstanceLog log = first.open(AGREEMENT, 0).log();
        first.close();
        try (Journal second = Journal.open(folder, OWNER)) {
            first.close();

            assertThatThrownBy(() -> log.commit(VOTE, 0)).hasMessageEndingWith("it is closed");
            assertThat(second.peek(AGREEMENT)).isEmpty();
            assertThatThrownBy(() -> Journal.open(folder, OWNER)).hasMessageEndingWith("already open in this process");
        }
    }

    @Test
    void theLockOfAFolderThatWasReplacedMeanwhileIsNotTakenForTheNewOnes() throws IOException {
        Path journal = Files.createDirectory(folder.resolve("journal"));
        Runnable rejoin =
                () -> assertThat(journal.toFile().renameTo(folder.resolve("old").toFile())
                                && journal.toFile().mkdir())
                        .isTrue();

        assertThatThrownBy(() -> FolderLock.acquire(journal, rejoin)).hasMessageEndingWith("held by another process");

        FolderLock.acquire(journal).close();
    }

    @Test
    void theOwnerIsReadOnlyUnderTheLock() throws IOException {
        Journal open = Journal.open(folder, OWNER);
        try (open) {
            assertThatThrownBy(() -> Journal.open(folder, new Owner(OWNER.groupId(), 3)))
                    .hasMessageEndingWith("already open in this process");
        }
    }

    @Test
    void anInterruptDisturbsNothing() throws IOException {
        Thread.currentThread().interrupt();
        try (Journal journal = Journal.open(folder, OWNER)) {
            journal.open(AGREEMENT, 0).log().commit(VOTE, 0);
            assertThat(journal.open(AGREEMENT, 0).live()).containsOnlyKeys(1L);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void anothersJournalIsRefused() {
        assertThatThrownBy(() -> Journal.open(folder, new Owner(OWNER.groupId(), 3)))
                .hasMessage("the journal at %s belongs to party 2, not to party 3", folder);
        assertThatThrownBy(() -> Journal.open(folder, new Owner(Hash.of(), 2)))
                .hasMessage("the journal at %s belongs to another group", folder);
    }

    @Test
    void aFolderWithoutAJournalIsLeftAlone() throws IOException {
        Files.delete(folder.resolve("owner"));

        assertThatThrownBy(() -> Journal.open(folder, OWNER)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> Journal.open(folder.resolve("none"), OWNER)).isInstanceOf(NoSuchFileException.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        Path file = folder.resolve("owner");
        byte[] changed = ByteBuffer.wrap(Files.readAllBytes(file)).putInt(8, 2).array();
        Files.write(file, changed);
        assertThatThrownBy(() -> Journal.open(folder, OWNER)).hasMessageStartingWith("the journal is damaged");

        Files.write(file, Format.withChecksum(changed, "owner".getBytes(UTF_8)));

        assertThatThrownBy(() -> Journal.open(folder, OWNER))
                .hasMessage(
                        "the journal has a newer format: %s at offset 8 says version 2, and this release reads version 1",
                        file);
    }

    @Test
    void anOwnerFileThatIsCutOrFlippedAnywhereIsReported() throws IOException {
        Path file = folder.resolve("owner");
        byte[] intact = Files.readAllBytes(file);
        for (int offset = 0; offset < intact.length; offset++) {
            byte[] flipped = intact.clone();
            flipped[offset] ^= 1;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(intact, offset))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> Journal.open(folder, OWNER)).hasMessageContaining(file + " at offset ");
            }
        }
    }

    private Process startOtherProcess() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcess.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
