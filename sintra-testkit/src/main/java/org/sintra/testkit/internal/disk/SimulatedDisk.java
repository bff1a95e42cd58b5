package org.sintra.testkit.internal.disk;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Disk;

/** A disk that keeps no promise but those of {@link Disk}. It is deterministic given its random source, and for one thread. */
public final class SimulatedDisk implements Disk {
    private static final long NEVER = Long.MAX_VALUE;

    private final Random random;
    private final SimulatedFolder root = new SimulatedFolder();

    /** How many more mutating operations succeed; negative once one has failed. */
    private long successesLeft = NEVER;

    public SimulatedDisk(Random random) {
        this.random = random;
    }

    /** Cuts the power: each change that was not synced is kept, lost or torn. The disk then works again. */
    public void crash() {
        root.crash(random);
        heal();
    }

    /**
     * Makes a mutating operation take partial effect and throw; 1 means the next one. All later ones throw and have no
     * effect, until {@link #crash} or {@link #heal}.
     */
    public void failAfter(int operations) {
        checkArgument(operations >= 1, "operations count from 1, not from %s", operations);
        successesLeft = operations - 1L;
    }

    /** Calls off a failure, past or to come, and loses nothing. */
    public void heal() {
        successesLeft = NEVER;
    }

    /** The sizes of all files together. */
    public long usedBytes() {
        return root.usedBytes();
    }

    @Override
    public OpenFile open(String path, Mode mode) throws IOException {
        if (mode == Mode.CREATE) {
            SimulatedFolder parent = folder(parentOf(path));
            mutateEntry(() -> parent.put(nameOf(path), new SimulatedFile()));
        }
        if (find(path) instanceof SimulatedFile file) {
            return new Handle(file, mode);
        }
        throw new NoSuchFileException(path);
    }

    @Override
    public boolean exists(String path) {
        return find(path) != null;
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return folder(folder).names();
    }

    @Override
    public void createFolder(String folder) throws IOException {
        if (!exists(folder)) {
            SimulatedFolder parent = folder(parentOf(folder));
            mutateEntry(() -> parent.put(nameOf(folder), new SimulatedFolder()));
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        checkArgument(parentOf(from).equals(parentOf(to)), "%s and %s are in different folders", from, to);
        SimulatedFolder parent = folder(parentOf(from));
        Inode inode = find(from);
        if (inode == null) {
            throw new NoSuchFileException(from);
        }
        mutateEntry(() -> parent.rename(nameOf(from), nameOf(to), inode));
    }

    @Override
    public void delete(String path) throws IOException {
        if (exists(path)) {
            SimulatedFolder parent = folder(parentOf(path));
            mutateEntry(() -> parent.remove(nameOf(path)));
        }
    }

    @Override
    public void syncFolder(String folder) throws IOException {
        mutateEntry(folder(folder)::sync);
    }

    /** An operation that fails either whole or not at all. */
    private void mutateEntry(Runnable effect) throws IOException {
        mutate(effect, () -> {
            if (random.nextBoolean()) {
                effect.run();
            }
        });
    }

    private void mutate(Runnable effect, Runnable partialEffect) throws IOException {
        long left = successesLeft--;
        if (left > 0) {
            effect.run();
            return;
        }
        if (left == 0) {
            partialEffect.run();
        }
        throw new IOException("No space left on the simulated device");
    }

    private @Nullable Inode find(String path) {
        if (path.isEmpty()) {
            return root;
        }
        return find(parentOf(path)) instanceof SimulatedFolder parent ? parent.get(nameOf(path)) : null;
    }

    private SimulatedFolder folder(String path) throws NoSuchFileException {
        if (find(path) instanceof SimulatedFolder folder) {
            return folder;
        }
        throw new NoSuchFileException(path);
    }

    private static String parentOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private final class Handle implements OpenFile {
        private final SimulatedFile file;
        private final Mode mode;

        Handle(SimulatedFile file, Mode mode) {
            this.file = file;
            this.mode = mode;
        }

        @Override
        public long size() {
            return file.usedBytes();
        }

        @Override
        public byte[] read(long offset, int length) {
            return file.read(offset, length);
        }

        @Override
        public void write(long offset, byte[] bytes) throws IOException {
            checkWritable();
            mutate(
                    () -> file.write(offset, bytes.clone()),
                    () -> file.write(offset, Arrays.copyOf(bytes, random.nextInt(bytes.length + 1))));
        }

        @Override
        public void preallocate(long offset, int length) throws IOException {
            write(offset, new byte[length]);
        }

        @Override
        public void truncate(long size) throws IOException {
            checkWritable();
            mutateEntry(() -> file.truncate(size));
        }

        @Override
        public void sync() throws IOException {
            checkWritable();
            mutate(file::sync, () -> file.failToSync(random));
        }

        @Override
        public void close() {}

        private void checkWritable() {
            checkState(mode != Mode.READ, "the file is open for reading");
        }
    }
}
