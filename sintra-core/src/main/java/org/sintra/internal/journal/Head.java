package org.sintra.internal.journal;

import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The newest segment, and the state of the log that its commits add up to. */
final class Head {
    private final SegmentHeader header;
    private final NavigableMap<Long, Place> live;
    private @Nullable Point firstEntry;
    private Point latestEntry;
    private long oldestSegment;
    private long end = SegmentHeader.BYTES;

    Head(SegmentHeader header) {
        this(header, new TreeMap<>(), 0);
    }

    private Head(SegmentHeader header, NavigableMap<Long, Place> live, long oldestSegment) {
        this.header = header;
        this.live = live;
        this.oldestSegment = oldestSegment;
        this.latestEntry = header.previous().last();
    }

    SegmentHeader header() {
        return header;
    }

    NavigableMap<Long, Place> live() {
        return Collections.unmodifiableNavigableMap(live);
    }

    /** Where the next commit begins. */
    long end() {
        return end;
    }

    History history() {
        return firstEntry == null
                ? new History(oldestSegment, header.segment() - 1, header.previous())
                : new History(oldestSegment, header.segment(), new Span(firstEntry, latestEntry, end));
    }

    /** The next segment follows this one if this one has entries; if not, it takes its place. */
    Head successor(long marker) {
        History history = history();
        SegmentHeader next = new SegmentHeader(history.latest() + 1, marker, history.latestSpan());
        return new Head(next, new TreeMap<>(live), oldestSegment);
    }

    /** Whether the successor needs its own copy of a record: a segment refers to none but the one before it. */
    boolean successorCopies(Place place) {
        return place.segment() != (firstEntry == null ? header.segment() - 1 : header.segment());
    }

    void apply(Note note) {
        if (note instanceof Note.Kept kept) {
            live.put(kept.number(), kept.data());
        } else if (note instanceof Note.Dropped dropped) {
            live.remove(dropped.number());
        } else if (note instanceof Note.Archived archived) {
            latestEntry = archived.point();
            if (firstEntry == null) {
                firstEntry = latestEntry;
            }
        }
    }

    void extendTo(long end) {
        this.end = end;
    }

    void pruneTo(long oldestSegment) {
        this.oldestSegment = oldestSegment;
    }
}
