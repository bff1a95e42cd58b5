package org.sintra.cli.load;

import com.google.common.primitives.Longs;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Counts and times deliveries. Times are by {@link System#nanoTime}. It is thread-safe. */
final class Meter {
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final long STEP_NANOS = Reading.STEP.toNanos();

    private final long[] timeline;
    private final Histogram latencies = new Histogram(SIGNIFICANT_DIGITS);
    private final long start;
    private final long measuredFrom;
    private final long end;
    private long latest;
    private long longestGap;

    Meter(Load load, long startNanos) {
        this.timeline = new long[Reading.stepsIn(load.totalSeconds())];
        this.start = startNanos;
        this.measuredFrom = TimeUnit.SECONDS.toNanos(load.leadInSeconds());
        this.end = timeline.length * STEP_NANOS;
        this.latest = measuredFrom;
    }

    /** A message that is late counts towards the latency, however long after the end it comes. */
    synchronized void add(long nowNanos, Stamp stamp, boolean isOwn) {
        long now = nowNanos - start;
        if (now >= 0 && now < end) {
            timeline[(int) (now / STEP_NANOS)]++;
        }
        if (now >= measuredFrom) {
            passTo(now);
            if (isOwn && stamp.closers() == 0) {
                latencies.recordValue(Math.max(0, nowNanos - stamp.dueNanos()));
            }
        }
    }

    synchronized Reading finish() {
        passTo(end);
        return new Reading(Longs.asList(timeline), longestGap, Reading.encode(latencies));
    }

    private void passTo(long now) {
        long next = Math.max(latest, Math.min(now, end));
        longestGap = Math.max(longestGap, next - latest);
        latest = next;
    }
}
