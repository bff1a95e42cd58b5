package org.sintra.internal.journal;

/** A segment that has entries: its first and last, and the offset at which its commits end. */
record Span(Point first, Point last, long end) {
    /** What stands before segment 0. */
    static final Span NONE = new Span(Point.START, Point.START, 0);
}
