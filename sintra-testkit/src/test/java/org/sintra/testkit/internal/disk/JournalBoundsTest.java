package org.sintra.testkit.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.testkit.internal.disk.Logs.NO_PIN;
import static org.sintra.testkit.internal.disk.Logs.SMALL_RETENTION;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Entry;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.wire.Bytes;

/** What a log costs: room on the disk, and bytes read and written. */
class JournalBoundsTest {
    private static final int SEGMENT_BYTES = 4096;

    private final SimulatedDisk simulated = new SimulatedDisk(new Random(1));
    private final CountingDisk disk = new CountingDisk(simulated);

    @Test
    void diskUseStaysBetweenTheRetentionAndFourSegmentsMore() throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        Logs.commitSlots(log, 0, 100, 300, NO_PIN);
        for (int slot = 100; slot < 2000; slot++) {
            Extent extent = log.commit(Logs.slot(slot, 300), NO_PIN);
            assertThat(simulated.usedBytes()).isBetween(SMALL_RETENTION, SMALL_RETENTION + 4 * SEGMENT_BYTES);
            assertThat(300 * (slot - extent.oldestSlot())).isGreaterThan(SMALL_RETENTION / 2);
            assertThat(extent.wantedPosition()).isEqualTo(extent.oldestPosition());
        }
    }

    @Test
    void votesWithoutEndNeitherGrowALogNorPruneItsHistory() throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        Logs.commitSlots(log, 0, 3, 300, NO_PIN);
        churn(log);

        assertThat(simulated.usedBytes()).isLessThan(4 * SEGMENT_BYTES);
        assertThat(log.readFromSlot(0, Long.MAX_VALUE)).hasSize(3);
    }

    @Test
    void aLogWithoutHistoryStaysOneSmallFile() throws IOException {
        InstanceLog log = Logs.open(disk, 0).log();
        churn(log);
        assertThat(disk.list(Logs.FOLDER)).hasSize(1);
        assertThat(simulated.usedBytes()).isLessThanOrEqualTo(136 << 10);

        log.commit(List.of(new Change.Keep(1, Logs.data(new Random(1), 1 << 20))), NO_PIN);
        log.commit(List.of(new Change.Drop(1), new Change.Keep(2, Bytes.utf8("decided"))), NO_PIN);
        assertThat(simulated.usedBytes()).isEqualTo(4096);
    }

    @Test
    void recoveryReadsNoMoreWithTenTimesTheHistory() throws IOException {
        assertThat(mostReadByRecovery(1000)).isLessThanOrEqualTo(mostReadByRecovery(100) + 64);
    }

    @Test
    void bulkDataIsWrittenOnceWithOneSyncACommit() throws IOException {
        InstanceLog log = Logs.open(disk, 32 << 20).log();
        for (int slot = 0; slot < 200; slot++) {
            log.commit(Logs.slot(slot, 100_000), NO_PIN);
            log.commit(List.of(new Change.Keep(1000 + slot, Bytes.utf8("a vote"))), NO_PIN);
        }

        assertThat(disk.renames).isEqualTo(5);
        assertThat(disk.syncs).isEqualTo(400 + 2 * disk.renames);
        assertThat(disk.writtenBytes).isBetween(200 * 100_000L, 200 * 104_000L);
    }

    @Test
    void smallCommitsSeldomGrowTheFile() throws IOException {
        InstanceLog log = Logs.open(disk, 1 << 30).log();
        Set<Long> sizes = new HashSet<>();
        for (int slot = 0; slot < 1000; slot++) {
            log.commit(Logs.slot(slot, 100), NO_PIN);
            sizes.add(simulated.usedBytes());
        }
        assertThat(sizes).hasSizeLessThan(10);
    }

    @Test
    void manyLiveRecordsAreNotCopiedAtEveryTurn() throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        log.commit(List.of(new Change.Keep(5000, Logs.data(new Random(1), 100_000))), NO_PIN);
        Logs.commitSlots(log, 0, 200, 10_000, NO_PIN);

        assertThat(disk.writtenBytes).isLessThan(2 * (100_000 + 200 * 10_200));
    }

    @Test
    void readingInOrderScansLittleTwice() throws IOException {
        Logs.commitSlots(Logs.open(disk, 1 << 30).log(), 0, 2000, 2000, NO_PIN);
        InstanceLog log = Logs.open(disk, 1 << 30).log();
        disk.readBytes = 0;
        for (long slot = 0; slot < 2000; ) {
            List<Entry> entries = log.readFromSlot(slot, 20_000);
            slot = Iterables.getLast(entries).slot() + 1;
        }
        assertThat(disk.readBytes).isBetween(2000 * 2000L, 2000 * 2300L);
    }

    @Test
    void aLogThatWasNeverWrittenCostsNothing() throws IOException {
        Journal journal = Logs.journal(disk);
        journal.open(Logs.NAME, 0).log().commit(List.of(), NO_PIN);

        assertThat(journal.peek(Logs.NAME)).isEmpty();
        assertThat(disk.list("")).isEmpty();
        assertThat(disk.syncs).isZero();
    }

    /** The worst of twenty restarts in a row, which between them find the newest segment at every stage. */
    private static long mostReadByRecovery(int slots) throws IOException {
        CountingDisk disk = new CountingDisk(new MemoryDisk());
        Logs.commitSlots(Logs.open(disk, SMALL_RETENTION).log(), 0, slots, 700, 0);
        long most = 0;
        for (int slot = slots; slot < slots + 20; slot++) {
            disk.readBytes = 0;
            Recovered recovered = Logs.open(disk, SMALL_RETENTION);
            most = Math.max(most, disk.readBytes);
            assertThat(recovered.extent().oldestSlot()).isZero();
            recovered.log().commit(Logs.slot(slot, 700), 0);
        }
        return most;
    }

    private static void churn(InstanceLog log) throws IOException {
        Bytes vote = Logs.data(new Random(1), 300);
        for (int i = 0; i < 2000; i++) {
            log.commit(List.of(new Change.Keep(100, vote)), NO_PIN);
            log.commit(List.of(new Change.Drop(100)), NO_PIN);
        }
    }
}
