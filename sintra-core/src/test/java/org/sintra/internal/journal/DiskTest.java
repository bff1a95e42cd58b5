package org.sintra.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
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

    @ParameterizedTest
    @EnumSource(names = {"READ", "UPDATE"})
    void onlyCreatingCreatesAFile(Mode mode) throws IOException {
        for (Disk disk : List.of(new FileDisk(folder), new MemoryDisk())) {
            assertThatThrownBy(() -> disk.open("file", mode)).isInstanceOf(NoSuchFileException.class);
            assertThat(disk.list("")).isEmpty();
        }
    }
}
