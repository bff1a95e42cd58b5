package org.sintra.internal.journal;

import java.io.IOException;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/** Which entries each segment has. It reads a header when it first needs it. Thread-safe. */
final class SegmentIndex {
    private final LogFolder folder;
    private final NavigableMap<Long, Span> spans = new ConcurrentSkipListMap<>();

    SegmentIndex(LogFolder folder) {
        this.folder = folder;
    }

    Span span(History history, long segment) throws IOException {
        if (segment == history.latest()) {
            return history.latestSpan();
        }
        Span span = spans.get(segment);
        if (span == null) {
            try (Segments segments = new Segments(folder)) {
                span = segments.header(segment + 1).previous();
            }
            spans.put(segment, span);
        }
        return span;
    }

    /** The last segment whose first entry passes a test that later entries fail, or else the oldest. */
    long lastStartingWith(History history, Predicate<Point> test) throws IOException {
        long low = history.oldest();
        long high = history.latest();
        while (low < high) {
            long middle = high - (high - low) / 2;
            if (test.test(span(history, middle).first())) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    void learn(SegmentHeader header) {
        spans.put(header.segment() - 1, header.previous());
    }

    void forgetBefore(long segment) {
        spans.headMap(segment).clear();
    }
}
