package org.sintra.internal.journal;

/**
 * The readable entries at one moment: those of the segments from {@code oldest} to {@code latest}, each of which has
 * some. The segment before {@code oldest} is kept too, for what is attached to them.
 */
record History(long oldest, long latest, Span latestSpan) {
    static final History EMPTY = new History(0, -1, Span.NONE);

    boolean isEmpty() {
        return latest < oldest;
    }

    /** Whether there were entries, and all have been given up. Then only segment {@code oldest} is kept. */
    boolean isForgotten() {
        return isEmpty() && oldest > 0;
    }

    long oldestFile() {
        return isEmpty() ? oldest : Math.max(0, oldest - 1);
    }
}
