package org.sintra.testkit.internal.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;

/** The simulated disk is as bad as a real one may be, or the journal's tests would prove little. */
class SimulatedDiskTest {
    @Test
    void aCrashKeepsWhatWasSyncedAndLosesAnySectorsOfTheRest() throws IOException {
        Set<String> outcomes = new HashSet<>();
        for (int seed = 0; seed < 200; seed++) {
            SimulatedDisk disk = new SimulatedDisk(Logs.random(seed));
            OpenFile file = syncedFile(disk, "a".repeat(1536));
            file.write(512, "b".repeat(1024).getBytes(UTF_8));
            disk.crash();
            String text = read(disk);
            outcomes.add("" + text.charAt(511) + text.charAt(512) + text.charAt(1535));
        }
        assertThat(outcomes).containsExactlyInAnyOrder("aaa", "aab", "aba", "abb");
    }

    @Test
    void aCrashUndoesAnyUnsyncedChangesToAFolder() throws IOException {
        Set<String> outcomes = new HashSet<>();
        for (int seed = 0; seed < 100; seed++) {
            SimulatedDisk disk = new SimulatedDisk(Logs.random(seed));
            syncedFile(disk, "a");
            disk.rename("file", "renamed");
            disk.createFolder("sub");
            disk.crash();
            outcomes.add(String.join(" ", disk.list("")));
        }
        assertThat(outcomes).containsExactlyInAnyOrder("file", "renamed", "file sub", "renamed sub");
    }

    @Test
    void aLaterSyncDoesNotSaveWhatAFailedOneLost() throws IOException {
        Set<String> outcomes = new HashSet<>();
        for (int seed = 0; seed < 100; seed++) {
            SimulatedDisk disk = new SimulatedDisk(Logs.random(seed));
            OpenFile file = syncedFile(disk, "a");
            disk.failAfter(2);
            file.write(0, "b".getBytes(UTF_8));
            assertThatThrownBy(file::sync).isInstanceOf(IOException.class);
            assertThatThrownBy(() -> disk.delete("file")).isInstanceOf(IOException.class);
            disk.heal();
            file.sync();
            assertThat(read(disk)).isEqualTo("b");
            disk.crash();
            outcomes.add(read(disk));
        }
        assertThat(outcomes).containsExactlyInAnyOrder("a", "b");
    }

    private static OpenFile syncedFile(Disk disk, String text) throws IOException {
        OpenFile file = disk.open("file", Mode.CREATE);
        file.write(0, text.getBytes(UTF_8));
        file.sync();
        disk.syncFolder("");
        return file;
    }

    private static String read(Disk disk) throws IOException {
        return new String(disk.open("file", Mode.READ).read(0, 4096), UTF_8);
    }
}
