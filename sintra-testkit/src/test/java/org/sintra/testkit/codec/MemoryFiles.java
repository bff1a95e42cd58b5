package org.sintra.testkit.codec;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Files in memory, for the readers that take a path. */
public final class MemoryFiles {
    /** Reads files, or refuses them with the exception that it declares. */
    @FunctionalInterface
    public interface Reading<T> {
        T read() throws IOException;
    }

    private MemoryFiles() {}

    public static Path newFolder() {
        return Jimfs.newFileSystem(Configuration.unix().toBuilder()
                        .setAttributeViews("posix")
                        .build())
                .getPath("")
                .toAbsolutePath();
    }

    public static void write(Path file, byte[] content) {
        try {
            Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What was read, or nothing if it was refused with one printable line that starts with the place. */
    public static <T> Optional<T> attempt(Reading<T> reading) {
        try {
            return Optional.of(reading.read());
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).startsWith("/").matches(Lines::isPrintable, "one printable line");
            return Optional.empty();
        }
    }
}
