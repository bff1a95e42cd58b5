package org.sintra.internal.journal;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;
import org.sintra.internal.journal.Segments.Commit;
import org.sintra.internal.wire.Bytes;

/**
 * Finds the state of an existing log from its newest segment. Where the whole commits end, a later frame or the watermark
 * proves that what is broken had been synced, which is damage; without either it is a torn write, which nobody was told about.
 */
final class Recovery {
    private final LogFolder folder;
    private final Head head;
    private final long lastCommitStart;
    private final boolean isSealed;
    private final NavigableSet<Long> files;

    private Recovery(LogFolder folder, Segments segments) throws IOException {
        this.folder = folder;
        this.files = folder.segments();
        SegmentHeader header = segments.header(files.isEmpty() ? 0 : files.last());
        this.head = new Head(header);
        this.lastCommitStart = replay(segments, head);
        Optional<Frame> ending = segments.frame(header, head.end());
        if (ending.equals(Optional.of(Frame.CONTINUED))) {
            throw folder.missing(header.segment() + 1);
        }
        this.isSealed = ending.isPresent() && ending.get().equals(Frame.SEAL);
        for (long segment = head.history().oldestFile(); segment < header.segment(); segment++) {
            if (!files.contains(segment)) {
                throw folder.missing(segment);
            }
        }
    }

    /** Readies a log for its next commit. */
    static Head open(LogFolder folder) throws IOException {
        Recovery recovery = scan(folder);
        recovery.repair();
        return recovery.head;
    }

    /** Writes nothing to a sealed log, so it does not disturb one that is in use. */
    static NavigableMap<Long, Bytes> peek(LogFolder folder) throws IOException {
        Recovery recovery = scan(folder);
        if (!recovery.isSealed) {
            recovery.repair();
        }
        return readLive(folder, recovery.head);
    }

    static NavigableMap<Long, Bytes> readLive(LogFolder folder, Head head) throws IOException {
        NavigableMap<Long, Bytes> live = new TreeMap<>();
        try (Segments segments = new Segments(folder)) {
            for (Map.Entry<Long, Place> record : head.live().entrySet()) {
                live.put(record.getKey(), segments.data(record.getValue()));
            }
        }
        return live;
    }

    private static Recovery scan(LogFolder folder) throws IOException {
        try (Segments segments = new Segments(folder)) {
            return new Recovery(folder, segments);
        }
    }

    /** Applies every whole commit, and returns where the last one starts. */
    private static long replay(Segments segments, Head head) throws IOException {
        // The first commit was synced before the segment got its name, so it cannot be torn.
        Commit commit = readWhole(segments, head.header(), head.end());
        while (true) {
            commit.contents().notes().forEach(head::apply);
            head.pruneTo(commit.contents().oldestSegment());
            head.extendTo(commit.end());
            try {
                commit = readWhole(segments, head.header(), head.end());
            } catch (DamageException e) {
                if (head.end() < segments.watermark(head.header())
                        || segments.hasFrameAfter(head.header(), head.end())) {
                    throw e;
                }
                return commit.start();
            }
        }
    }

    private static Commit readWhole(Segments segments, SegmentHeader header, long start) throws IOException {
        Commit commit = segments.commit(header, start);
        for (Note note : commit.contents().notes()) {
            if (note instanceof Note.Kept kept && kept.data().segment() == header.segment()) {
                segments.data(kept.data());
            } else if (note instanceof Note.Archived archived) {
                segments.data(archived.data());
            }
        }
        return commit;
    }

    private void repair() throws IOException {
        SegmentHeader header = head.header();
        // This goes first, since a full disk may need the room.
        folder.discardDraft();
        try (OpenFile file = folder.open(header.segment(), Mode.UPDATE)) {
            // The remains of a torn commit must be gone for good before another is written among them.
            file.truncate(head.end() + (isSealed ? Frame.BYTES : 0));
            if (isSealed) {
                file.sync();
            } else {
                finishLastCommit(file);
                Frame.SEAL.write(file, header.marker(), head.end());
            }
        }
        for (long pruned : files.headSet(head.history().oldestFile())) {
            folder.delete(pruned);
        }
    }

    /** Does again all that comes before the seal. After a failed sync, only bytes written again reach the disk. */
    private void finishLastCommit(OpenFile file) throws IOException {
        for (long offset = lastCommitStart; offset < head.end(); offset += Sizes.CHUNK_BYTES) {
            file.write(offset, file.read(offset, (int) Math.min(Sizes.CHUNK_BYTES, head.end() - offset)));
        }
        file.sync();
        // Bytes that never reached the disk may have left its cache since the scan. Unsealed, they still count as torn.
        try (Segments segments = new Segments(folder)) {
            readWhole(segments, head.header(), lastCommitStart);
        } catch (DamageException e) {
            throw new IOException("its last commit changed while it was being recovered; start again", e);
        }
        if (lastCommitStart == SegmentHeader.BYTES) {
            folder.syncEntries();
            if (head.history().oldestFile() < head.header().segment()) {
                LogWriter.closePrevious(folder, head.header());
            }
        }
    }
}
