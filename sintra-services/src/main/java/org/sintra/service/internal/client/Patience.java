package org.sintra.service.internal.client;

import com.google.common.primitives.Longs;
import java.time.Duration;

/** How long a client waits for a party before it turns to the next. It affects only speed. */
final class Patience {
    private static final long LEAST_NANOS = Duration.ofMillis(50).toNanos();
    private static final long MOST_NANOS = Duration.ofSeconds(4).toNanos();

    /** Until it has measured anything, as when the servers are still warming up. */
    private static final long FIRST_LATENCY_NANOS = Duration.ofMillis(125).toNanos();

    private static final int LATENCIES = 4;
    private static final int SMOOTHING = 8;

    private long latencyNanos = FIRST_LATENCY_NANOS;
    private long nanos = LATENCIES * FIRST_LATENCY_NANOS;

    long nanos() {
        return nanos;
    }

    /** Only for a request that was sent once, since it is not known which copy of another was answered. */
    void onAnswered(long tookNanos) {
        latencyNanos += (tookNanos - latencyNanos) / SMOOTHING;
        reset();
    }

    void onRunOut() {
        nanos = Math.min(2 * nanos, MOST_NANOS);
    }

    void reset() {
        nanos = Longs.constrainToRange(LATENCIES * latencyNanos, LEAST_NANOS, MOST_NANOS);
    }
}
