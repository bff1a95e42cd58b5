package org.sintra.testkit.internal.disk;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.Entry;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** What the tests of the journal share. */
final class Logs {
    static final Hash NAME = Hash.of(Bytes.utf8("orders"));
    static final String FOLDER = HexFormat.of().formatHex(NAME.bytes().unwrap());
    static final long NO_PIN = Long.MAX_VALUE;

    /** Makes for the smallest segments, of 4 KiB. */
    static final long SMALL_RETENTION = 32 << 10;

    private Logs() {}

    /** A {@link Random} would begin alike for neighbouring seeds. */
    static Random random(long seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    static Journal journal(Disk disk) {
        return Journal.on(disk, new Random(1), Optional.empty());
    }

    /** Opens the log as a new process would. */
    static Recovered open(Disk disk, long retentionBytes) throws IOException {
        return journal(disk).open(NAME, retentionBytes);
    }

    static Bytes data(Random random, int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return Bytes.wrap(bytes);
    }

    /** A channel's commit: it keeps a batch, and orders the one before it at ten positions to the slot. */
    static List<Change> slot(long slot, int batchBytes) {
        Random random = new Random(slot);
        Change keep = new Change.Keep(slot, data(random, batchBytes));
        return slot == 0
                ? List.of(keep, new Change.Archive(0, 0, data(random, 40), List.of()))
                : List.of(
                        keep,
                        new Change.Archive(slot, 10 * slot, data(random, 40), List.of(slot - 1)),
                        new Change.Drop(slot - 1));
    }

    static Extent commitSlots(InstanceLog log, long from, long to, int batchBytes, long pin) throws IOException {
        for (long slot = from; slot < to; slot++) {
            log.commit(slot(slot, batchBytes), pin);
        }
        return log.commit(List.of(), pin);
    }

    /** Any mix of changes that may follow the model, with numbers used again and jumps of slot and position. */
    static List<Change> randomChanges(Model model, Random random, boolean mayArchive) {
        List<Change> changes = new ArrayList<>();
        for (int count = 1 + random.nextInt(5); changes.size() < count; ) {
            Model now = model.after(changes);
            long number = random.nextInt(10);
            if (mayArchive && random.nextInt(4) == 0) {
                Entry last = Iterables.getLast(now.history(), new Entry(-1, 0, Bytes.EMPTY, List.of()));
                changes.add(new Change.Archive(
                        last.slot() + 1 + random.nextInt(3),
                        last.position() + random.nextInt(3),
                        data(random, random.nextInt(100)),
                        now.live().keySet().stream()
                                .filter(unused -> random.nextInt(3) == 0)
                                .toList()));
            } else if (!now.live().containsKey(number)) {
                changes.add(new Change.Keep(number, data(random, random.nextInt(random.nextInt(8) == 0 ? 3000 : 600))));
            } else if (number != 0) {
                // Record 0 stays, so that it has to be copied forward again and again.
                changes.add(new Change.Drop(number));
            }
        }
        return changes;
    }

    /** The log's files by their paths. */
    static NavigableMap<String, byte[]> files(Disk disk) throws IOException {
        NavigableMap<String, byte[]> files = new TreeMap<>();
        for (String name : disk.list(FOLDER)) {
            try (Disk.OpenFile file = disk.open(FOLDER + "/" + name, Disk.Mode.READ)) {
                files.put(FOLDER + "/" + name, file.read(0, (int) file.size()));
            }
        }
        return files;
    }

    static Disk diskWith(Map<String, byte[]> files) throws IOException {
        Disk disk = new MemoryDisk();
        disk.createFolder(FOLDER);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            put(disk, file.getKey(), file.getValue());
        }
        return disk;
    }

    static void put(Disk disk, String path, byte[] bytes) throws IOException {
        try (Disk.OpenFile file = disk.open(path, Disk.Mode.CREATE)) {
            file.write(0, bytes);
        }
    }

    /** Where a segment's commits end: at its last frame, which begins with the marker from the header. */
    static int endOfCommits(byte[] segment) {
        int offset = segment.length - Long.BYTES;
        while (!Arrays.equals(segment, offset, offset + Long.BYTES, segment, 12, 12 + Long.BYTES)) {
            offset--;
        }
        return offset;
    }
}
