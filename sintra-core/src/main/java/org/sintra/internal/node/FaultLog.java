package org.sintra.internal.node;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.MoreExecutors;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.internal.text.Printable;

/** Counts every fault of an epoch, and passes a bounded number of them on to the log and the application. */
public final class FaultLog {
    /** Hears of a fault, on a callback thread. */
    @FunctionalInterface
    public interface Listener {
        void onFault(int party, String name, String what);
    }

    /** Of each peer, so many faults in each period are passed on: enough to see the cause, too few to fill a disk. */
    static final int REPORTS_PER_PERIOD = 10;

    static final Duration PERIOD = Duration.ofMinutes(1);

    /** The reports that may wait for a slow listener. */
    private static final int MAX_WAITING_REPORTS = 1024;

    private static final Logger LOG = LogManager.getLogger(FaultLog.class);

    private final Executor callbacks;
    private final LongSupplier nanoClock;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Semaphore waitingRoom = new Semaphore(MAX_WAITING_REPORTS);
    private final Multiset<String> counts = ConcurrentHashMultiset.create();
    private final Multiset<String> reportsInPeriod = HashMultiset.create();
    private long periodStart;

    FaultLog(Executor callbacks, LongSupplier nanoClock) {

        this.callbacks = MoreExecutors.newSequentialExecutor(callbacks);
        this.nanoClock = nanoClock;

        this.periodStart = nanoClock.getAsLong();
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    long count(String name) {
        return counts.count(name);
    }

    /** A party that was broken into may have been mended, or replaced under its name. */
    void onNewKeys() {
        counts.clear();
    }

    /** Called on the protocol thread. */
    void report(int party, String name, String what) {
        counts.add(name, counts.count(name) < Integer.MAX_VALUE ? 1 : 0);
        if (nanoClock.getAsLong() - periodStart >= PERIOD.toNanos()) {
            periodStart = nanoClock.getAsLong();
            reportsInPeriod.clear();
        }
        if (reportsInPeriod.count(name) < REPORTS_PER_PERIOD && waitingRoom.tryAcquire()) {
            reportsInPeriod.add(name);
            callbacks.execute(() -> passOn(party, name, what));
        }
    }

    private void passOn(int party, String name, String what) {
        waitingRoom.release();
        LOG.warn("Party {} is faulty, and what it sent was dropped: {}", Printable.quoted(name), what);
        for (Listener listener : listeners) {
            try {
                listener.onFault(party, name, what);
            } catch (RuntimeException | Error e) {
                LOG.error("A fault listener threw", e);
            }
        }
    }
}
