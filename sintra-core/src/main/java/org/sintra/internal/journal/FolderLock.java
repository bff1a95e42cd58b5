package org.sintra.internal.journal;

import com.google.common.annotations.VisibleForTesting;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.sintra.internal.text.Printable;

/** The operating system's lock on a journal, which ends with the process at the latest. */
final class FolderLock implements Closeable {
    @FunctionalInterface
    interface Use<T> {
        T of(FolderLock lock) throws IOException;
    }

    private static final String NAME = "lock";

    /** Closing any descriptor of a file drops the process's locks on it, so each lock file is opened only once. */
    private static final Map<Object, AsynchronousFileChannel> OPEN = new HashMap<>();

    private final Object key;
    private final AsynchronousFileChannel channel;

    private FolderLock(Object key, AsynchronousFileChannel channel) {
        this.key = key;
        this.channel = channel;
    }

    static FolderLock acquire(Path folder) throws IOException {
        return acquire(folder, () -> {});
    }

    /** @param beforeLocking runs between opening the file and locking it, where a test stages a race */
    @VisibleForTesting
    static FolderLock acquire(Path folder, Runnable beforeLocking) throws IOException {
        String shown = Printable.of(folder.toString());
        Optional<FolderLock> lock;
        try {
            lock = tryLock(folder.resolve(NAME), beforeLocking);
        } catch (OverlappingFileLockException e) {
            throw new IOException("the journal at " + shown + " is already open in this process", e);
        } catch (IOException e) {
            throw Failures.of("lock", shown, e);
        }
        return lock.orElseThrow(() -> new IOException("the journal at " + shown + " is held by another process"));
    }

    /** Hands the lock on, or releases it if that fails. */
    <T> T keepFor(Use<T> use) throws IOException {
        try {
            return use.of(this);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (OPEN) {
            OPEN.remove(key, channel);
            channel.close();
        }
    }

    private static Optional<FolderLock> tryLock(Path file, Runnable beforeLocking) throws IOException {
        synchronized (OPEN) {
            Object key = identify(file);
            AsynchronousFileChannel channel = OPEN.get(key);
            if (channel == null) {
                channel = AsynchronousFileChannel.open(file, StandardOpenOption.WRITE);
                OPEN.put(key, channel);
            }
            FolderLock lock = new FolderLock(key, channel);
            try {
                beforeLocking.run();
                // If a rejoin has replaced the folder meanwhile, this is the lock of the one that it set aside.
                if (channel.tryLock() != null && key.equals(identify(file))) {
                    return Optional.of(lock);
                }
            } catch (IOException e) {
                lock.close();
                throw e;
            }
            lock.close();
            return Optional.empty();
        }
    }

    /** What is the same for every path to the file, which is created if need be. */
    private static Object identify(Path file) throws IOException {
        try {
            Files.createFile(file);
        } catch (FileAlreadyExistsException e) {
            // An earlier run left it: the lock is on the file, not in its existence.
        }
        Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        return key != null ? key : file.toRealPath();
    }
}
