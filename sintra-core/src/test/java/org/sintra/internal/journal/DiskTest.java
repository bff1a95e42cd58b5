package org.sintra.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;

class DiskTest {
    @TempDir
    Path folder;

    @Test
    void aFileInMemoryBehavesLikeARealOne() throws IOException {
        Random random = new Random(1);
        try (OpenFile real = new FileDisk(folder).open("file", Mode.CREATE);
                OpenFile memory = new MemoryDisk().open("file", Mode.CREATE)) {
            for (int i = 0; i < 1000; i++) {
                int offset = 1024 * random.nextInt(64) + random.nextInt(2);
                byte[] bytes = new byte[1 + random.nextInt(random.nextBoolean() ? 100 : 40_000)];
                random.nextBytes(bytes);
                if (random.nextInt(3) == 0) {
                    real.truncate(offset);
                    memory.truncate(offset);
                } else {
                    real.write(offset, bytes);
                    memory.write(offset, bytes);
                }
                int from = random.nextInt(70_000);
                assertThat(memory.size()).isEqualTo(real.size());
                assertThat(memory.read(from, 40_000)).isEqualTo(real.read(from, 40_000));
            }
        }
    }

    /** Linux opens a named pipe like a file but refuses to sync it, so a refusal shows that the kernel was asked. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @EnabledOnOs(OS.LINUX)
    void aSyncReachesTheKernelAndItsFailureIsReported(boolean isAsFolder) throws Exception {
        Process mkfifo = new ProcessBuilder("mkfifo", folder.resolve("pipe").toString()).start();
        assertThat(mkfifo.waitFor()).isZero();
        Disk disk = new FileDisk(folder);

        // While this holds both ends of the pipe, opening it again does not block.
        try (OpenFile pipe = disk.open("pipe", Mode.UPDATE)) {
            assertThatThrownBy(isAsFolder ? () -> disk.syncFolder("pipe") : pipe::sync)
                    .isInstanceOf(IOException.class)
                    .hasStackTraceContaining(".force(");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"READ", "UPDATE"})
    void onlyCreatingCreatesAFile(Mode mode) throws IOException {
        for (Disk disk : List.of(new FileDisk(folder), new MemoryDisk())) {
            assertThatThrownBy(() -> disk.open("file", mode)).isInstanceOf(NoSuchFileException.class);
            assertThat(disk.list("")).isEmpty();
        }
    }
}
