package org.sintra.internal.link;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Logs each kind of warning about one source at most once in an interval. */
public final class Warnings {
    private final Logger log;

    private final LongSupplier nowNanos;
    private final Map<String, Long> lastNanos = new HashMap<>();

    Warnings(LongSupplier nowNanos) {
        this(LogManager.getLogger(TcpNetwork.class), nowNanos);
    }

    public Warnings(Logger log, LongSupplier nowNanos) {
        this.log = log;
        this.nowNanos = nowNanos;
    }

    /** The kind is one of a fixed few, and the message is printable. */
    public void warn(String kind, String message) {
        long now = nowNanos.getAsLong();
        Long last = lastNanos.get(kind);
        if (last == null || now - last >= LinkLimits.WARNING_INTERVAL.toNanos()) {
            lastNanos.put(kind, now);
            log.warn("{}", message);
        }
    }
}
