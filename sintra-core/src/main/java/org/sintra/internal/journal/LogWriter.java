package org.sintra.internal.journal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;
import org.sintra.internal.wire.Parts;

/**
 * Makes commits durable, in the newest segment or at the start of a new one. A new segment follows a full one that has
 * entries (a roll), and replaces one that has none (a compaction). After an exception a writer is of no further use.
 */
final class LogWriter {
    private final LogFolder folder;
    private final SegmentIndex index;
    private final Retention retention;
    private final LongSupplier markers;
    private final long segmentBytes;
    private final Preallocation preallocation;

    /** Null until the log exists. */
    private @Nullable Head head;

    LogWriter(LogFolder folder, SegmentIndex index, Retention retention, LongSupplier markers, @Nullable Head head) {
        this.folder = folder;
        this.index = index;
        this.retention = retention;
        this.markers = markers;
        this.segmentBytes = Sizes.segmentBytes(retention.bytes());
        this.preallocation = new Preallocation(segmentBytes);
        this.head = head;
    }

    /** Ends the segment before the given one, which is durable, with a frame that says so. */
    static void closePrevious(LogFolder folder, SegmentHeader next) throws IOException {
        long segment = next.segment() - 1;
        long end = next.previous().end();
        try (OpenFile file = folder.open(segment, Mode.UPDATE)) {
            Frame.CONTINUED.write(
                    file, SegmentHeader.read(folder, segment, file).marker(), end);
            file.truncate(end + Frame.BYTES);
            file.sync();
        }
    }

    History history() {
        return head == null ? History.EMPTY : head.history();
    }

    void commit(List<Change> changes, long pinnedPosition) throws IOException {
        if (changes.isEmpty()
                && retention.prune(history(), pinnedPosition) == history().oldest()) {
            return;
        }
        if (changes.stream().anyMatch(Change.Forget.class::isInstance)) {
            List<Change> rest = withoutHistory(changes);
            head = head == null ? create(rest, pinnedPosition) : succeed(head, rest, pinnedPosition, true);
        } else if (head == null) {
            head = create(changes, pinnedPosition);
        } else if (head.end() >= segmentBytes && head.end() >= 2 * bytesToCarry(head, changes)) {
            // The second condition keeps all the copies ever made below the bytes that callers commit.
            head = succeed(head, changes, pinnedPosition, false);
        } else {
            try (OpenFile file = folder.open(head.header().segment(), Mode.UPDATE)) {
                complete(new CommitWriter(file, head), file, head, changes, pinnedPosition);
                Frame.SEAL.write(file, head.header().marker(), head.end());
            }
        }
    }

    private Head create(List<Change> changes, long pinnedPosition) throws IOException {
        Head first = new Head(new SegmentHeader(0, markers.getAsLong(), Span.NONE));
        try (OpenFile file = folder.draftFirst()) {
            first.header().write(folder, file);
            complete(new CommitWriter(file, first), file, first, changes, pinnedPosition);
        }
        folder.publishFirst();
        seal(first);
        return first;
    }

    /** A successor that forgets needs no other segment, and its first commit says so. */
    private Head succeed(Head old, List<Change> changes, long pinnedPosition, boolean forgets) throws IOException {
        Head next = old.successor(markers.getAsLong());
        if (forgets) {
            next.pruneTo(next.header().segment());
        }
        index.learn(next.header());
        try (OpenFile file = folder.draft();
                Segments segments = new Segments(folder)) {
            next.header().write(folder, file);
            CommitWriter out = new CommitWriter(file, next);
            for (Map.Entry<Long, Place> record : toCarry(old, changes).entrySet()) {
                if (forgets || old.successorCopies(record.getValue())) {
                    out.copy(record.getKey(), Parts.of(segments.data(record.getValue())));
                } else {
                    out.refer(record.getKey(), record.getValue());
                }
            }
            complete(out, file, next, changes, pinnedPosition);
        }
        folder.publish(next.header().segment());
        if (next.header().segment() > old.header().segment()) {
            closePrevious(folder, next.header());
        }
        seal(next);
        return next;
    }

    private void complete(CommitWriter out, OpenFile file, Head target, List<Change> changes, long pinnedPosition)
            throws IOException {
        for (Change change : changes) {
            out.add(change);
        }
        out.finish(retention.prune(target.history(), pinnedPosition));
        preallocation.afterCommit(file, out.start(), target.end());
        file.sync();
    }

    private void seal(Head target) throws IOException {
        try (OpenFile file = folder.open(target.header().segment(), Mode.UPDATE)) {
            Frame.SEAL.write(file, target.header().marker(), target.end());
        }
    }

    /** The changes to live records alone: an entry that is given up in its own commit need not be written. */
    private static List<Change> withoutHistory(List<Change> changes) {
        List<Change> rest = new ArrayList<>();
        boolean hasForgotten = false;
        for (Change change : changes) {
            if (change instanceof Change.Forget) {
                hasForgotten = true;
            } else if (change instanceof Change.Archive) {
                checkArgument(!hasForgotten, "an entry cannot be added to a history that was given up");
            } else {
                rest.add(change);
            }
        }
        return rest;
    }

    private static long bytesToCarry(Head old, List<Change> changes) {
        return toCarry(old, changes).values().stream()
                .mapToLong(place -> Sizes.OVERHEAD_BYTES + (old.successorCopies(place) ? place.size() : 0L))
                .sum();
    }

    /** The live records, but for those that the changes drop without attaching them to an entry. */
    private static Map<Long, Place> toCarry(Head old, List<Change> changes) {
        Set<Long> attached = new HashSet<>();
        Map<Long, Place> records = new TreeMap<>(old.live());
        for (Change change : changes) {
            if (change instanceof Change.Archive archive) {
                attached.addAll(archive.attached());
            } else if (change instanceof Change.Drop drop && !attached.contains(drop.number())) {
                records.remove(drop.number());
            }
        }
        return records;
    }
}
