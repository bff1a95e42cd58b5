package org.sintra.internal.journal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.MapMaker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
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

    /**
     * Says that the journal replaces one that was lost, and what the operator vouches for about the ids in that one.
     *
     * @param usedPrefixes if there are any, the party has used no id that starts with none of them
     * @param freshPrefixes the party has used no id that starts with one of them
     */
    public record Rejoin(Bytes nonce, List<String> usedPrefixes, List<String> freshPrefixes) {
        public static final int NONCE_BYTES = 16;

        /** Of each kind. */
        public static final int MAX_PREFIXES = 64;

        public Rejoin {
            checkArgument(nonce.size() == NONCE_BYTES, "a nonce has %s bytes, not %s", NONCE_BYTES, nonce.size());
            usedPrefixes = List.copyOf(usedPrefixes);
            freshPrefixes = List.copyOf(freshPrefixes);
            for (List<String> prefixes : List.of(usedPrefixes, freshPrefixes)) {
                problemWith(prefixes).ifPresent(problem -> {
                    throw new IllegalArgumentException(problem);
                });
            }
        }

        /** Why these cannot be the prefixes of one kind, if they cannot. */
        public static Optional<String> problemWith(List<String> prefixes) {
            if (prefixes.size() > MAX_PREFIXES) {
                return Optional.of("at most " + MAX_PREFIXES + " prefixes may be given, not " + prefixes.size());
            }
            for (String prefix : prefixes) {
                int bytes = Bytes.utf8(prefix).size();
                if (bytes == 0 || bytes > Limits.MAX_ID_BYTES) {
                    return Optional.of("a prefix has 1 to " + Limits.MAX_ID_BYTES + " bytes, not " + bytes);
                }
                if (!UTF_8.newEncoder().canEncode(prefix)) {
                    return Optional.of("a prefix must not hold half a surrogate pair");
                }
            }
            return Optional.empty();
        }

        /** Whether the party may have spoken under this id before the loss. */
        public boolean mayHaveUsed(String id) {
            return (usedPrefixes.isEmpty() || usedPrefixes.stream().anyMatch(id::startsWith))
                    && freshPrefixes.stream().noneMatch(id::startsWith);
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
     * @throws IOException if it is in use, another's, stale, of a newer format or damaged
     */
    public static Journal open(Path folder, Owner owner) throws IOException {
        // Locking creates a file, which does not belong in a folder that is no journal.
        if (!OwnerFile.isIn(folder)) {
            throw new NoSuchFileException(folder.resolve(OwnerFile.NAME).toString());
        }
        return FolderLock.acquire(folder).keepFor(lock -> {
            Optional<Rejoin> rejoin = OwnerFile.read(folder, owner).rejoin();
            StaleMark.requireAbsent(folder);
            return new Journal(new FileDisk(folder), new SecureRandom(), rejoin, lock);
        });
    }

    /**
     * A journal in memory that stands in for the one in a folder, which may have been lost. It locks the folder until it
     * is closed, and durably marks it as stale.
     *
     * @throws IOException if the folder is in use, another's or cannot be written
     */
    public static Journal inMemoryInsteadOf(Path folder, Owner owner) throws IOException {
        try {
            new FileDisk(folder).createFolder("");
        } catch (IOException e) {
            throw Failures.of("create", Printable.of(folder.toString()), e);
        }
        return lockOwn(folder, owner).keepFor(lock -> {
            StaleMark.write(new FileDisk(folder));
            return new Journal(new MemoryDisk(), new SecureRandom(), Optional.empty(), lock);
        });
    }

    /**
     * Only locks a journal's folder, so that it can be replaced. It may be stale, or lack its owner file.
     *
     * @throws IOException if it is in use or another's
     */
    public static Closeable hold(Path folder, Owner owner) throws IOException {
        return lockOwn(folder, owner);
    }

    /** A journal without an owner or a lock, on a disk that nobody else uses. */
    public static Journal on(Disk disk, RandomGenerator random, Optional<Rejoin> rejoin) {
        return new Journal(disk, random, rejoin, () -> {});
    }

    /** For a service's snapshots, which are lost and locked with the logs. Their folders must not be named like those. */
    public Disk sideDisk() {
        return new GatedDisk(disk, gate);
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

    /** The names of all its logs. */
    public List<Hash> names() throws IOException {
        return sideDisk().list("").stream()
                .filter(folder -> folder.matches("[0-9a-f]{64}"))
                .sorted()
                .map(folder -> new Hash(Bytes.wrap(HexFormat.of().parseHex(folder))))
                .toList();
    }

    /** Records that the journal has proved older than what its party has said, so that it is not opened again. */
    public void markStale() throws IOException {
        StaleMark.write(disk);
    }

    /** Waits for the commits under way, refuses later ones, and releases the lock. */
    @Override
    public void close() throws IOException {
        gate.close();
    }

    private static FolderLock lockOwn(Path folder, Owner owner) throws IOException {
        return FolderLock.acquire(folder).keepFor(lock -> {
            if (OwnerFile.isIn(folder)) {
                OwnerFile.read(folder, owner);
            }
            return lock;
        });
    }

    private LogFolder folder(Hash name) {
        return folders.computeIfAbsent(name, unused -> new LogFolder(disk, gate, name));
    }

    private synchronized long newMarker() {
        return random.nextLong();
    }
}
