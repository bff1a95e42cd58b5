package org.sintra.internal.link;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Logs each kind of warning about one source at most once in an interval. */
final class Warnings {
    private static final Logger LOG = LogManager.getLogger(TcpNetwork.class);

    private final LongSupplier nowNanos;
    private final Map<String, Long> lastNanos = new HashMap<>();

    Warnings(LongSupplier nowNanos) {
        this.nowNanos = nowNanos;
    }

    /** The kind is one of a fixed few, and the message is printable. */
    void warn(String kind, String message) {
        long now = nowNanos.getAsLong();
        Long last = lastNanos.get(kind);
        if (last == null || now - last >= LinkLimits.WARNING_INTERVAL.toNanos()) {
            lastNanos.put(kind, now);
            LOG.warn("{}", message);
        }
    }
}
