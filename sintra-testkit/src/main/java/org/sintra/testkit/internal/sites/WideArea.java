package org.sintra.testkit.internal.sites;

import org.sintra.testkit.internal.world.Timeline;

/** A link of 50 ms in each direction between any two sites, which all their servers share. */
final class WideArea {
    static final long DELAY_MICROS = 50 * Timeline.MILLISECOND;

    /** What TCP, IP and the frames add to a message. */
    private static final int OVERHEAD_BYTES = 80;

    private final Timeline timeline;
    private final double bytesPerMicro;
    private final double[][] freeAt;
    long messages;
    long bytes;

    WideArea(Timeline timeline, int sites, double megabits) {
        this.timeline = timeline;
        this.bytesPerMicro = megabits / Byte.SIZE;
        this.freeAt = new double[sites][sites];
    }

    /** Returns how long the message takes. */
    long send(int from, int to, int size) {
        messages++;
        bytes += size + OVERHEAD_BYTES;
        freeAt[from][to] =
                Math.max(freeAt[from][to], (double) timeline.now()) + (size + OVERHEAD_BYTES) / bytesPerMicro;
        return (long) freeAt[from][to] - timeline.now() + DELAY_MICROS;
    }
}
