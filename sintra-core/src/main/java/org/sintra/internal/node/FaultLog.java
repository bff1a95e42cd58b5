package org.sintra.internal.node;

import com.google.common.util.concurrent.MoreExecutors;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.internal.text.Printable;

/** Counts every fault, and passes a bounded number of them on to the log and the application. */
public final class FaultLog {
    /** Hears of a fault, on a callback thread. */
    @FunctionalInterface
    public interface Listener {
        void onFault(int party, String what);
    }

    /** Of each peer, so many faults in each period are passed on: enough to see the cause, too few to fill a disk. */
    static final int REPORTS_PER_PERIOD = 10;

    static final Duration PERIOD = Duration.ofMinutes(1);

    /** The reports that may wait for a slow listener. */
    private static final int MAX_WAITING_REPORTS = 1024;

    private static final Logger LOG = LogManager.getLogger(FaultLog.class);

    private final List<String> names;
    private final Executor callbacks;
    private final LongSupplier nanoClock;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Semaphore waitingRoom = new Semaphore(MAX_WAITING_REPORTS);
    private final AtomicLongArray counts;
    private final int[] reportsInPeriod;
    private long periodStart;

    FaultLog(List<String> names, Executor callbacks, LongSupplier nanoClock) {
        this.names = names;
        this.callbacks = MoreExecutors.newSequentialExecutor(callbacks);
        this.nanoClock = nanoClock;
        this.counts = new AtomicLongArray(names.size());
        this.reportsInPeriod = new int[names.size()];
        this.periodStart = nanoClock.getAsLong();
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    long count(int party) {
        return counts.get(party);
    }

    /** Called on the protocol thread. */
    void report(int party, String what) {
        counts.incrementAndGet(party);
        if (nanoClock.getAsLong() - periodStart >= PERIOD.toNanos()) {
            periodStart = nanoClock.getAsLong();
            Arrays.fill(reportsInPeriod, 0);
        }
        if (reportsInPeriod[party] < REPORTS_PER_PERIOD && waitingRoom.tryAcquire()) {
            reportsInPeriod[party]++;
            callbacks.execute(() -> passOn(party, what));
        }
    }

    private void passOn(int party, String what) {
        waitingRoom.release();
        LOG.warn("Party {} is faulty, and what it sent was dropped: {}", Printable.quoted(names.get(party)), what);
        for (Listener listener : listeners) {
            try {
                listener.onFault(party, what);
            } catch (RuntimeException | Error e) {
                LOG.error("A fault listener threw", e);
            }
        }
    }
}
