package org.sintra.internal.journal;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Offsets of commits in the segments that were read last, so that a read need not scan from the start. Thread-safe. */
final class Bookmarks {
    /** At most this much is scanned in vain, and a full segment has about a thousand bookmarks. */
    private static final int SPACING_BYTES = 16 << 10;

    /** Enough for the application and several peers to read at different places. */
    private static final int MAX_SEGMENTS = 8;

    private record Bookmark(Point entry, long commitStart) {}

    /** In the order of their last use. */
    private final Map<Long, List<Bookmark>> bySegment = new LinkedHashMap<>(2 * MAX_SEGMENTS, 0.75f, true);

    /** The last known commit with an entry that passes a test that later entries fail, or else the first commit. */
    synchronized long find(long segment, long end, Predicate<Point> test) {
        for (Bookmark bookmark : Lists.reverse(bySegment.getOrDefault(segment, List.of()))) {
            // A reader that began later may have left one past the end that this reader knows.
            if (bookmark.commitStart() < end && test.test(bookmark.entry())) {
                return bookmark.commitStart();
            }
        }
        return SegmentHeader.BYTES;
    }

    synchronized void offer(long segment, Point entry, long commitStart) {
        List<Bookmark> known = bySegment.computeIfAbsent(segment, unused -> new ArrayList<>());
        if (known.isEmpty() || commitStart >= known.get(known.size() - 1).commitStart() + SPACING_BYTES) {
            known.add(new Bookmark(entry, commitStart));
        }
        if (bySegment.size() > MAX_SEGMENTS) {
            bySegment.remove(bySegment.keySet().iterator().next());
        }
    }
}
