package org.sintra.internal.journal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Note.Archived;
import org.sintra.internal.wire.Bytes;

/** One read of a {@link History}. It walks the tables of contents, and reads only the data that it returns. */
final class HistoryReader implements Closeable {
    private final Segments segments;
    private final SegmentIndex index;
    private final Bookmarks bookmarks;
    private final History history;
    private final Deque<Archived> ahead = new ArrayDeque<>();
    private @Nullable SegmentHeader header;
    private long segment;
    private long offset;

    HistoryReader(LogFolder folder, SegmentIndex index, Bookmarks bookmarks, History history) {
        this.segments = new Segments(folder);
        this.index = index;
        this.bookmarks = bookmarks;
        this.history = history;
    }

    List<Entry> fromSlot(long slot, long maxBytes) throws IOException {
        if (history.isEmpty() || slot > history.latestSpan().last().slot()) {
            return List.of();
        }
        seek(point -> point.slot() <= slot);
        if (ahead.getFirst().point().slot() < slot) {
            ahead.removeFirst();
        }
        return take(maxBytes);
    }

    List<Entry> fromPosition(long position, long maxBytes) throws IOException {
        if (history.isEmpty()) {
            return List.of();
        }
        seek(point -> point.position() <= position);
        return take(maxBytes);
    }

    @Override
    public void close() throws IOException {
        segments.close();
    }

    /** Goes to the last entry that passes a test that later entries fail, or else to the oldest. */
    private void seek(Predicate<Point> test) throws IOException {
        segment = index.lastStartingWith(history, test);
        offset = bookmarks.find(segment, index.span(history, segment).end(), test);
        checkState(hasNext(), "segment %s has no entry", segment);
        Archived found = ahead.removeFirst();
        while (hasNext() && test.test(ahead.getFirst().point())) {
            found = ahead.removeFirst();
        }
        ahead.addFirst(found);
    }

    private List<Entry> take(long maxBytes) throws IOException {
        List<Entry> entries = new ArrayList<>();
        long bytes = 0;
        while (hasNext()) {
            Archived next = ahead.removeFirst();
            bytes += Sizes.OVERHEAD_BYTES + next.dataBytes();
            if (bytes > maxBytes && !entries.isEmpty()) {
                break;
            }
            ImmutableList.Builder<Bytes> attached = ImmutableList.builder();
            for (Place place : next.attached()) {
                attached.add(segments.data(place));
            }
            entries.add(new Entry(
                    next.point().slot(), next.point().position(), segments.data(next.data()), attached.build()));
        }
        return entries;
    }

    private boolean hasNext() throws IOException {
        while (ahead.isEmpty()) {
            if (offset < index.span(history, segment).end()) {
                readCommit();
            } else if (segment < history.latest()) {
                segment++;
                offset = SegmentHeader.BYTES;
            } else {
                return false;
            }
        }
        return true;
    }

    private void readCommit() throws IOException {
        if (header == null || header.segment() != segment) {
            header = segments.header(segment);
        }
        Segments.Commit commit = segments.commit(header, offset);
        Iterables.filter(commit.contents().notes(), Archived.class).forEach(ahead::addLast);
        if (!ahead.isEmpty()) {
            bookmarks.offer(segment, ahead.getFirst().point(), offset);
        }
        offset = commit.end();
    }
}
