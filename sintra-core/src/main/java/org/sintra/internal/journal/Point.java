package org.sintra.internal.journal;

/** Where an entry stands in the history. */
record Point(long slot, long position) {
    static final Point START = new Point(0, 0);
}
