package org.sintra.testkit.internal.world;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** The simulated clock, in microseconds, and what is due when. Events that are due together run in order of arrival. */
public final class Timeline {
    public static final long MILLISECOND = 1000;

    private record Due(long time, long order, Runnable action) {}

    private final Queue<Due> queue =
            new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::order));
    private long now;
    private long scheduled;

    public long now() {
        return now;
    }

    public void after(long micros, Runnable action) {
        queue.add(new Due(now + micros, scheduled++, action));
    }

    /** Runs the next event, if there is one. */
    public boolean step() {
        Due next = queue.poll();
        if (next == null) {
            return false;
        }
        now = next.time();
        next.action().run();
        return true;
    }
}
