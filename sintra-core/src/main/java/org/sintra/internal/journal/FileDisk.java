package org.sintra.internal.journal;

import com.google.common.collect.Streams;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;
import org.sintra.internal.text.Printable;

/**
 * A folder of the file system. It avoids {@code FileChannel}, which an interrupt of the calling thread would close in
 * the middle of a commit.
 */
public final class FileDisk implements Disk {
    /** Windows cannot open a folder, and so cannot sync one. */
    private static final boolean CAN_SYNC_FOLDERS = File.separatorChar == '/';

    private final Path root;

    public FileDisk(Path root) {
        this.root = root;
    }

    @Override
    public OpenFile open(String path, Mode mode) throws IOException {
        Path file = root.resolve(path);
        if (mode == Mode.CREATE) {
            delete(path);
        } else if (mode == Mode.UPDATE) {
            requireExisting(path);
        }
        try {
            return new RealFile(file, new RandomAccessFile(file.toFile(), mode == Mode.READ ? "r" : "rw"));
        } catch (FileNotFoundException e) {
            // Despite its name, this stands for every failure to open.
            if (mode == Mode.READ) {
                requireExisting(path);
            }
            throw e;
        }
    }

    @Override
    public boolean exists(String path) throws IOException {
        try {
            requireExisting(path);
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(root.resolve(folder))) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public void createFolder(String folder) throws IOException {
        if (!exists(folder)) {
            Files.createDirectory(root.resolve(folder));
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(root.resolve(from), root.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(root.resolve(path));
    }

    @Override
    public void syncFolder(String folder) throws IOException {
        if (CAN_SYNC_FOLDERS) {
            try (var channel = AsynchronousFileChannel.open(root.resolve(folder), StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    /** Files come and go meanwhile, which these calls take without an exception. */
    @Override
    public long bytesOnDisk() {
        return Streams.stream(com.google.common.io.Files.fileTraverser().breadthFirst(root.toFile()))
                .filter(File::isFile)
                .mapToLong(File::length)
                .sum();
    }

    @Override
    public String describe(String path) {
        return Printable.of(root.resolve(path).toString());
    }

    private void requireExisting(String path) throws IOException {
        Files.readAttributes(root.resolve(path), BasicFileAttributes.class);
    }

    private record RealFile(Path path, RandomAccessFile file) implements OpenFile {
        @Override
        public long size() throws IOException {
            return file.length();
        }

        @Override
        public byte[] read(long offset, int length) throws IOException {
            byte[] bytes = new byte[length];
            file.seek(offset);
            for (int filled = 0; filled < length; ) {
                int count = file.read(bytes, filled, length - filled);
                if (count < 0) {
                    return Arrays.copyOf(bytes, filled);
                }
                filled += count;
            }
            return bytes;
        }

        @Override
        public void write(long offset, byte[] bytes) throws IOException {
            file.seek(offset);
            file.write(bytes);
        }

        @Override
        public void preallocate(long offset, int length) throws IOException {
            write(offset, new byte[length]);
        }

        @Override
        public void truncate(long size) throws IOException {
            file.setLength(size);
        }

        @Override
        public void sync() throws IOException {
            // The one way to fdatasync that an interrupt cannot break. It runs on the calling thread.
            try (var channel = AsynchronousFileChannel.open(path, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
