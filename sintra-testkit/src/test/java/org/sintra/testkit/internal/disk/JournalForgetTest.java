package org.sintra.testkit.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.sintra.testkit.internal.disk.Logs.NO_PIN;
import static org.sintra.testkit.internal.disk.Logs.SMALL_RETENTION;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.disk.JournalCrashTest.Aftermath;

/** A commit that gives up the history leaves the live records in one file, or has no effect. */
class JournalForgetTest {
    private static final Change FORGET = new Change.Forget();
    private static final Change LAST_WORD = new Change.Keep(1000, Bytes.utf8("aborted"));

    @ParameterizedTest
    @EnumSource
    void aFailureAtEveryOperationLeavesAllHistoryOrNone(Aftermath aftermath) throws IOException {
        Set<Boolean> outcomes = new HashSet<>();
        for (int seed = 0; seed < 16; seed++) {
            int operation = 1;
            while (failsAt(operation, seed, aftermath, outcomes)) {
                operation++;
            }
            assertThat(operation).isGreaterThan(4);
        }
        assertThat(outcomes).containsExactlyInAnyOrder(false, true);
    }

    @Test
    void theLogShrinksToItsLiveRecordsWhateverIsPinned() throws IOException {
        Disk disk = new MemoryDisk();
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        Logs.commitSlots(log, 0, 100, 1000, 0);
        assertThat(bytesOn(disk)).isGreaterThan(100_000);

        assertThat(log.commit(List.of(FORGET), 0)).isEqualTo(new Extent(100, 990, 990));

        assertThat(bytesOn(disk)).isLessThanOrEqualTo(4096);
        assertThat(log.readFromSlot(0, Long.MAX_VALUE)).isEmpty();
        assertThat(log.readFromPosition(0, Long.MAX_VALUE)).isEmpty();
        assertThat(Logs.open(disk, SMALL_RETENTION).live()).containsOnlyKeys(99L);
    }

    @Test
    void noEntryMayFollow() throws IOException {
        Disk disk = new MemoryDisk();
        Change entry = new Change.Archive(7, 70, Bytes.EMPTY, List.of());
        InstanceLog first = Logs.open(disk, SMALL_RETENTION).log();
        Logs.commitSlots(first, 0, 3, 100, NO_PIN);
        assertThatIllegalArgumentException().isThrownBy(() -> first.commit(List.of(FORGET, entry), NO_PIN));

        InstanceLog second = Logs.open(disk, SMALL_RETENTION).log();
        second.commit(List.of(FORGET), NO_PIN);
        assertThatIllegalArgumentException().isThrownBy(() -> second.commit(List.of(entry), NO_PIN));
    }

    /** Returns false if the commit ends before that operation. */
    private static boolean failsAt(int operation, int seed, Aftermath aftermath, Set<Boolean> outcomes)
            throws IOException {
        SimulatedDisk disk = new SimulatedDisk(Logs.random(1000L * seed + operation));
        Random random = Logs.random(seed);
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        Model before = Model.EMPTY;
        // From no log at all to a pruned one, and for odd seeds with no entry in the newest segment.
        for (int i = 0; i < seed * seed / 2; i++) {
            List<Change> changes = Logs.randomChanges(before, random, seed % 2 == 0 || i < seed * seed / 3);
            log.commit(changes, NO_PIN);
            before = before.after(changes);
        }
        List<Change> changes = new ArrayList<>(Logs.randomChanges(before, random, true));
        changes.addAll(List.of(FORGET, LAST_WORD));
        Model after = new Model(before.after(changes).live(), List.of());
        Extent extent = log.commit(List.of(), NO_PIN);

        disk.failAfter(operation);
        try {
            log.commit(changes, NO_PIN);
        } catch (IOException e) {
            assertThat(e).hasMessageEndingWith("No space left on the simulated device");
            if (aftermath == Aftermath.POWER_CUT) {
                disk.crash();
            } else {
                disk.heal();
            }
            Recovered recovered = Logs.open(disk, SMALL_RETENTION);
            Model found = Model.of(recovered);
            assertThat(found).as("seed %s, operation %s", seed, operation).isIn(before.within(extent), after);
            outcomes.add(found.equals(after));
            if (!found.equals(after)) {
                recovered.log().commit(changes, NO_PIN);
            }
            checkCarriesOn(disk, after, random);
            return true;
        }
        disk.crash();
        checkCarriesOn(disk, after, random);
        return false;
    }

    private static void checkCarriesOn(SimulatedDisk disk, Model forgotten, Random random) throws IOException {
        Model model = forgotten;
        assertThat(Logs.files(disk)).hasSize(1);
        for (int life = 0; life < 3; life++) {
            disk.crash();
            Recovered again = Logs.open(disk, SMALL_RETENTION);
            assertThat(Model.of(again)).isEqualTo(model);
            assertThat(Logs.files(disk)).hasSize(1);
            for (int i = 0; i < 6; i++) {
                List<Change> changes = new ArrayList<>(Logs.randomChanges(model, random, false));
                if (life == 1 && i == 0) {
                    changes.add(FORGET);
                }
                again.log().commit(changes, NO_PIN);
                model = model.after(changes);
            }
        }
    }

    private static int bytesOn(Disk disk) throws IOException {
        return Logs.files(disk).values().stream().mapToInt(file -> file.length).sum();
    }
}
