package org.sintra.testkit.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.testkit.internal.disk.Logs.NAME;
import static org.sintra.testkit.internal.disk.Logs.NO_PIN;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.wire.Bytes;

/** Whatever fails, a log comes back with every commit that returned, and with all or none of the one that did not. */
class JournalCrashTest {
    private static final long RETENTION = 6000;

    enum Aftermath {
        POWER_CUT,
        ROOM_AGAIN
    }

    @ParameterizedTest
    @EnumSource
    void aFailureAtEveryOperationLosesNothing(Aftermath aftermath) throws IOException {
        List<List<Change>> script = script();
        int operation = 1;
        while (survivesFailureAt(operation, script, aftermath)) {
            operation++;
        }
        assertThat(operation).isGreaterThan(4 * script.size());
    }

    @Test
    void theScriptCompactsRollsAndPrunes() throws IOException {
        CountingDisk disk = new CountingDisk(new MemoryDisk());
        InstanceLog log = Logs.open(disk, RETENTION).log();
        for (List<Change> changes : script()) {
            log.commit(changes, NO_PIN);
        }
        long[] segments = disk.list(Logs.FOLDER).stream()
                .mapToLong(name -> Long.parseLong(name.replace(".log", "")))
                .sorted()
                .toArray();
        assertThat(segments[0]).as("segments pruned").isGreaterThan(1);
        assertThat(disk.renames - 1 - segments[segments.length - 1])
                .as("compactions")
                .isGreaterThan(1);
    }

    @Test
    void failuresUponFailuresLoseNothing() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Random random = Logs.random(seed);
            SimulatedDisk disk = new SimulatedDisk(random);
            Model sure = Model.EMPTY;
            Model possible = sure;
            for (int life = 0; life < 40; life++) {
                disk.failAfter(1 + random.nextInt(random.nextBoolean() ? 8 : 60));
                try {
                    Recovered recovered =
                            Journal.on(disk, random, Optional.empty()).open(NAME, RETENTION);
                    sure = whichOf(recovered, sure, possible);
                    while (true) {
                        List<Change> changes = Logs.randomChanges(sure, random, life % 5 > 1);
                        possible = sure.after(changes);
                        recovered.log().commit(changes, NO_PIN);
                        sure = possible;
                    }
                } catch (IOException e) {
                    assertThat(e).as("seed %s", seed).hasMessageEndingWith("No space left on the simulated device");
                }
                recover(disk, random.nextBoolean() ? Aftermath.POWER_CUT : Aftermath.ROOM_AGAIN);
            }
        }
    }

    @Test
    void whatPeekReturnsIsSynced() throws IOException {
        Set<Integer> sizesSeen = new HashSet<>();
        for (int seed = 0; seed < 200; seed++) {
            SimulatedDisk disk = new SimulatedDisk(Logs.random(seed));
            Journal journal = Logs.journal(disk);
            InstanceLog log = journal.open(NAME, 0).log();
            log.commit(List.of(new Change.Keep(1, Bytes.utf8("echo"))), NO_PIN);
            disk.failAfter(1 + seed % 4);
            assertThatThrownBy(() -> log.commit(List.of(new Change.Keep(2, Bytes.utf8("ready"))), NO_PIN))
                    .isInstanceOf(IOException.class);
            disk.heal();

            NavigableMap<Long, Bytes> seen = journal.peek(NAME).orElseThrow();
            disk.crash();

            assertThat(Logs.open(disk, 0).live()).isEqualTo(seen);
            sizesSeen.add(seen.size());
        }
        assertThat(sizesSeen).containsExactlyInAnyOrder(1, 2);
    }

    /** Returns false if the script ends before that operation. */
    private static boolean survivesFailureAt(int operation, List<List<Change>> script, Aftermath aftermath)
            throws IOException {
        SimulatedDisk disk = new SimulatedDisk(Logs.random(operation));
        InstanceLog log = Logs.open(disk, RETENTION).log();
        disk.failAfter(operation);
        Model model = Model.EMPTY;
        for (List<Change> changes : script) {
            try {
                log.commit(changes, NO_PIN);
                model = model.after(changes);
            } catch (IOException e) {
                assertThat(e)
                        .hasMessage(
                                "cannot write the journal at %s: No space left on the simulated device", Logs.FOLDER);
                recover(disk, aftermath);
                assertThatThrownBy(() -> log.commit(changes, NO_PIN)).hasMessageContaining("an earlier commit failed");
                checkCarriesOn(disk, whichOf(Logs.open(disk, RETENTION), model, model.after(changes)));
                return true;
            }
        }
        return false;
    }

    /** What an open has returned outlasts a crash, and so does what is committed on top of it. */
    private static void checkCarriesOn(SimulatedDisk disk, Model recovered) throws IOException {
        Random random = new Random(0);
        Model model = recovered;
        for (int i = 0; i < 4; i++) {
            disk.crash();
            Recovered again = Logs.open(disk, RETENTION);
            assertThat(Model.of(again)).isEqualTo(model.within(again.extent()));
            List<Change> changes = Logs.randomChanges(model, random, true);
            again.log().commit(changes, NO_PIN);
            model = model.after(changes);
        }
    }

    private static Model whichOf(Recovered recovered, Model before, Model after) throws IOException {
        Model found = Model.of(recovered);
        assertThat(found).isIn(before.within(recovered.extent()), after.within(recovered.extent()));
        return found.equals(before.within(recovered.extent())) ? before : after;
    }

    private static void recover(SimulatedDisk disk, Aftermath aftermath) {
        if (aftermath == Aftermath.POWER_CUT) {
            disk.crash();
        } else {
            disk.heal();
        }
    }

    /** Stretches with and without entries in turn. */
    private static List<List<Change>> script() {
        Random random = new Random(7);
        List<List<Change>> script = new ArrayList<>();
        Model model = Model.EMPTY;
        for (int i = 0; i < 100; i++) {
            script.add(Logs.randomChanges(model, random, i / 25 % 2 == 1));
            model = model.after(script.get(i));
        }
        return script;
    }
}
