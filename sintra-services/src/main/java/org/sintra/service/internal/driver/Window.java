package org.sintra.service.internal.driver;

import java.util.concurrent.TimeUnit;
import org.sintra.service.internal.protocol.ServiceLimits;

/** Holds callers back while a client has its fill of requests under way. It is thread-safe. */
public final class Window {
    private static final int MAX_REQUESTS = 2 * ServiceLimits.BUNDLE_REQUESTS;
    private static final int MAX_BYTES = 4 << 20;

    private int requests;
    private long bytes;
    private int waiters;

    /** Returns false if there is no room by the deadline, which is by {@link System#nanoTime}. */
    public synchronized boolean enter(int size, long deadlineNanos) throws InterruptedException {
        while (requests == MAX_REQUESTS || bytes >= MAX_BYTES) {
            long left = deadlineNanos - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            waiters++;
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } finally {
                waiters--;
            }
        }
        requests++;
        bytes += size;
        return true;
    }

    public synchronized void leave(int size) {
        requests--;
        bytes -= size;
        if (waiters > 0) {
            notifyAll();
        }
    }
}
