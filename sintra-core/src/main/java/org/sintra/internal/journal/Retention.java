package org.sintra.internal.journal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Decides where the history begins: at the last segment that leaves enough bytes, unless a pin holds it back. */
final class Retention {
    private final long bytes;
    private final SegmentIndex index;

    /** The first segment that is needed to have enough bytes. */
    private long wanted;

    /** The sizes of the segments from the wanted one on, without the latest, which may still grow. */
    private final Deque<Long> sizes = new ArrayDeque<>();

    private long sumOfSizes;

    Retention(long bytes, SegmentIndex index, LogFolder folder, History history) throws IOException {
        this.bytes = bytes;
        this.index = index;
        this.wanted = history.oldest();
        for (long segment = wanted; segment < history.latest(); segment++) {
            try (Disk.OpenFile file = folder.open(segment, Disk.Mode.READ)) {
                count(file.size() - Frame.BYTES);
            }
        }
        follow(history);
    }

    long bytes() {
        return bytes;
    }

    /** The segment that the history should begin with from now on. */
    long prune(History history, long pinnedPosition) throws IOException {
        if (history.isForgotten()) {
            return history.oldest();
        }
        follow(history);
        long oldest = history.oldest();
        if (pinnedPosition < start(history, oldest).position()) {
            return wanted;
        }
        while (oldest < wanted && start(history, oldest + 1).position() <= pinnedPosition) {
            oldest++;
        }
        return oldest;
    }

    Extent extent(History history) throws IOException {
        if (history.isForgotten()) {
            Point last = history.latestSpan().last();
            return new Extent(last.slot() + 1, last.position(), last.position());
        }
        Point oldest = start(history, history.oldest());
        return new Extent(
                oldest.slot(), oldest.position(), start(history, wanted).position());
    }

    private void follow(History history) throws IOException {
        while (wanted + sizes.size() < history.latest()) {
            count(index.span(history, wanted + sizes.size()).end());
        }
        while (!sizes.isEmpty()
                && sumOfSizes - sizes.getFirst() + history.latestSpan().end() >= bytes) {
            sumOfSizes -= sizes.removeFirst();
            wanted++;
        }
    }

    private void count(long size) {
        sizes.addLast(size);
        sumOfSizes += size;
    }

    private Point start(History history, long segment) throws IOException {
        return segment == 0 ? Point.START : index.span(history, segment).first();
    }
}
