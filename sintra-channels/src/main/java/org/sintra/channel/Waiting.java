package org.sintra.channel;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** What the two sides of a channel share in their use of locks. */
final class Waiting {
    static final long FOREVER = Long.MAX_VALUE;

    private Waiting() {}

    static long nanos(Duration timeout) {
        return TimeUnit.NANOSECONDS.convert(timeout);
    }

    /** Waits for a signal, and returns the time that is left. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    static long await(Condition condition, long nanos) throws InterruptedException {
        if (nanos != FOREVER) {
            return condition.awaitNanos(nanos);
        }
        // Unlike a timed wait, this lets the pool of callback threads replace one that blocks here.
        condition.await();
        return FOREVER;
    }

    static void locked(ReentrantLock lock, Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }

    static <T> T locked(ReentrantLock lock, Supplier<T> action) {
        lock.lock();
        try {
            return action.get();
        } finally {
            lock.unlock();
        }
    }
}
