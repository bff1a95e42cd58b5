package org.sintra.internal.journal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.MapMaker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;

/**
 * A party's logs, one for each protocol instance. Opening the journal reads none of them, and it remembers only those
 * that are in use. Thread-safe.
 */
public final class Journal implements Closeable {
    /** The party that a journal belongs to. */
    public record Owner(Hash groupId, int party) {}

    /** Says that the journal replaces one that was lost. */
    public record Rejoin(Bytes nonce, String freshIdPrefix) {
        public static final int NONCE_BYTES = 16;

        public Rejoin {
            checkArgument(nonce.size() == NONCE_BYTES, "a nonce has %s bytes, not %s", NONCE_BYTES, nonce.size());
            checkArgument(
                    Bytes.utf8(freshIdPrefix).size() <= Limits.MAX_ID_BYTES,
                    "the prefix of fresh ids has more than %s bytes",
                    Limits.MAX_ID_BYTES);
        }
    }

    private final Disk disk;
    private final RandomGenerator random;
    private final Optional<Rejoin> rejoin;
    private final Gate gate;

    /** All who use a log at the same time share its folder, and so its lock. */
    private final Map<Hash, LogFolder> folders = new MapMaker().weakValues().makeMap();

    private Journal(Disk disk, RandomGenerator random, Optional<Rejoin> rejoin, Closeable lock) {
        this.disk = disk;
        this.random = random;
        this.rejoin = rejoin;
        this.gate = new Gate(lock);
    }

    /** The files of an empty journal, by their paths within its folder. */
    public static ImmutableMap<String, Bytes> initialFiles(Owner owner, Optional<Rejoin> rejoin) {
        return ImmutableMap.of(OwnerFile.NAME, new OwnerFile(owner, rejoin).encode());
    }

    /**
     * Opens the journal in a folder, and locks it until it is closed.
     *
     * @throws NoSuchFileException if there is no journal
     * @throws IOException if it is in use, another's, of a newer format or damaged
     */
    public static Journal open(Path folder, Owner owner) throws IOException {
        OwnerFile found = OwnerFile.read(folder);
        String start = "the journal at " + Printable.of(folder.toString()) + " belongs to ";
        if (!found.owner().groupId().equals(owner.groupId())) {
            throw new IOException(start + "another group");
        }
        if (found.owner().party() != owner.party()) {
            throw new IOException(start + "party " + found.owner().party() + ", not to party " + owner.party());
        }
        FolderLock lock = FolderLock.acquire(folder);
        try {
            // A rejoin may have replaced the folder before the lock was taken.
            return new Journal(
                    new FileDisk(folder),
                    new SecureRandom(),
                    OwnerFile.read(folder).rejoin(),
                    lock);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    /** A journal without an owner or a lock, on a disk that nobody else uses. */
    public static Journal on(Disk disk, RandomGenerator random, Optional<Rejoin> rejoin) {
        return new Journal(disk, random, rejoin, () -> {});
    }

    public Optional<Rejoin> rejoin() {
        return rejoin;
    }

    /**
     * Recovers an instance's log, repairing a torn last commit. A log that does not exist is created by its first
     * commit.
     *
     * @param retentionBytes how much history to keep at least, in bytes on disk
     */
    public Recovered open(Hash name, long retentionBytes) throws IOException {
        checkArgument(retentionBytes >= 0, "negative retention %s", retentionBytes);
        LogFolder folder = folder(name);
        return folder.exclusively("open", () -> InstanceLog.open(folder, retentionBytes, this::newMarker));
    }

    /** The live records of a log, all synced, or nothing if it does not exist. It waits for a commit under way. */
    public Optional<NavigableMap<Long, Bytes>> peek(Hash name) throws IOException {
        LogFolder folder = folder(name);
        return folder.exclusively(
                "read", () -> folder.exists() ? Optional.of(Recovery.peek(folder)) : Optional.empty());
    }

    /** Waits for the commits under way, refuses later ones, and releases the lock. */
    @Override
    public void close() throws IOException {
        gate.close();
    }

    private LogFolder folder(Hash name) {
        return folders.computeIfAbsent(name, unused -> new LogFolder(disk, gate, name));
    }

    private synchronized long newMarker() {
        return random.nextLong();
    }
}
