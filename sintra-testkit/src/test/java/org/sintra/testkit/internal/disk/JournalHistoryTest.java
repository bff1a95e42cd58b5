package org.sintra.testkit.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.testkit.internal.disk.Logs.NAME;
import static org.sintra.testkit.internal.disk.Logs.NO_PIN;
import static org.sintra.testkit.internal.disk.Logs.SMALL_RETENTION;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.Entry;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.FileDisk;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.wire.Bytes;

/** Reading and pruning the history. */
class JournalHistoryTest {
    private final Disk disk = new MemoryDisk();

    @ParameterizedTest
    @ValueSource(longs = {0, 1, SMALL_RETENTION, 400_000})
    void readsStartWhereTheModelSays(long retention) throws IOException {
        Random random = new Random(retention);
        InstanceLog log = Logs.open(disk, retention).log();
        Model model = Model.EMPTY;
        for (int i = 0; i < 1000; i++) {
            List<Change> changes = Logs.randomChanges(model, random, true);
            Extent extent = log.commit(changes, NO_PIN);
            model = model.after(changes);
            List<Entry> kept = model.within(extent).history();
            assertThat(kept.isEmpty())
                    .as("the latest entry is gone")
                    .isEqualTo(model.history().isEmpty());
            if (random.nextInt(100) == 0) {
                log = Logs.open(disk, retention).log();
            }

            long slot = random.nextInt(2 * model.history().size() + 3);
            assertThat(log.readFromSlot(slot, 0))
                    .isEqualTo(kept.stream()
                            .filter(entry -> entry.slot() >= slot)
                            .limit(1)
                            .toList());
            long position = random.nextInt(model.history().size() + 3);
            long reached =
                    kept.stream().filter(entry -> entry.position() <= position).count();
            assertThat(log.readFromPosition(position, 0))
                    .isEqualTo(kept.stream()
                            .skip(Math.max(0, reached - 1))
                            .limit(1)
                            .toList());
        }
    }

    @Test
    void aReadStopsAtItsLimit() throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        Logs.commitSlots(log, 0, 20, 1000, NO_PIN);

        assertThat(log.readFromPosition(25, 7000)).extracting(Entry::slot).containsExactly(2L, 3L, 4L, 5L, 6L, 7L);
    }

    @Test
    void aPinKeepsTheEntryThatHoldsItAndNoMoreThanItsSegment() throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        long wanted = Logs.commitSlots(log, 0, 200, 700, 0).wantedPosition();
        assertThat(wanted).isGreaterThan(1500);

        for (long pin = 0; pin < wanted; pin++) {
            Extent extent = log.commit(List.of(), pin);
            assertThat(extent.oldestPosition()).isBetween(pin - 59, pin);
            assertThat(extent.wantedPosition()).isGreaterThanOrEqualTo(wanted);
            assertThat(log.readFromPosition(pin, 0)).extracting(Entry::slot).containsExactly(pin / 10);
        }
    }

    @Test
    void aPinOnWhatIsPrunedIsVoid() throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        long oldest = Logs.commitSlots(log, 0, 100, 700, NO_PIN).oldestPosition();
        assertThat(Logs.commitSlots(log, 100, 200, 700, oldest).oldestPosition())
                .isEqualTo(oldest);

        Extent extent = log.commit(List.of(), oldest - 1);

        assertThat(extent.oldestPosition()).isEqualTo(extent.wantedPosition()).isGreaterThan(oldest);
        assertThat(Logs.open(disk, SMALL_RETENTION).extent()).isEqualTo(extent);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsAndPeeksRunBesideCommitsThatPrune(boolean onFiles, @TempDir Path folder) throws Exception {
        Journal journal = Logs.journal(onFiles ? new FileDisk(folder) : disk);
        InstanceLog log = journal.open(NAME, 1).log();
        Logs.commitSlots(log, 0, 2, 2000, NO_PIN);
        FutureTask<Extent> writer =
                new FutureTask<>(() -> Logs.commitSlots(log, 2, onFiles ? 100 : 3000, 2000, NO_PIN));
        new Thread(writer).start();

        do {
            for (Entry entry : log.readFromPosition(10, Long.MAX_VALUE)) {
                assertThat(entry.attached()).containsExactly(Logs.data(new Random(entry.slot() - 1), 2000));
            }
            assertThat(journal.peek(NAME).orElseThrow()).hasSize(1);
        } while (!writer.isDone());
        assertThat(writer.get().oldestSlot()).isGreaterThan(90);
    }

    static Stream<Change> mistakes() {
        return Stream.of(
                new Change.Keep(2, Bytes.EMPTY),
                new Change.Keep(-1, Bytes.EMPTY),
                new Change.Drop(1),
                new Change.Archive(3, 30, Bytes.EMPTY, List.of(1L)),
                new Change.Archive(2, 30, Bytes.EMPTY, List.of()),
                new Change.Archive(3, 19, Bytes.EMPTY, List.of()));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aCommitWithAMistakeChangesNothing(Change mistake) throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        Logs.commitSlots(log, 0, 3, 10, NO_PIN);
        Model before = Model.of(Logs.open(disk, SMALL_RETENTION));

        assertThatThrownBy(() -> log.commit(List.of(new Change.Keep(7, Bytes.EMPTY), mistake), NO_PIN))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(Model.of(Logs.open(disk, SMALL_RETENTION))).isEqualTo(before);
    }

    @Test
    void aLogThatHasChangedSinceItWasOpenedRefusesCommits() throws IOException {
        Journal journal = Logs.journal(disk);
        InstanceLog first = journal.open(NAME, 0).log();
        journal.open(NAME, 0).log().commit(Logs.slot(0, 10), NO_PIN);

        assertThatThrownBy(() -> first.commit(Logs.slot(0, 10), NO_PIN)).hasMessageEndingWith("opened again");
    }
}
