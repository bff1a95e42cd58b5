package org.sintra.internal.node;

import static java.util.Objects.requireNonNull;

import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.sintra.internal.epoch.Errand;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;

/** Tells which requests to a party's port are its own operator's for its status. Each counts once, and only while it is fresh. It is used on one thread. */
final class StatusRequests {
    private static final long FRESH_MICROS = TimeUnit.MINUTES.toMicros(1);

    /** More than an operator's watchers ask at once. */
    private static final int REMEMBERED = 256;

    private final NavigableSet<Long> stamps = new TreeSet<>();

    /** Nothing from before this counts, since an earlier process may have answered it. */
    private long floor;

    StatusRequests(long nowMicros) {
        this.floor = nowMicros;
    }

    /** Present if the request is one for the status, from whomever. */
    static Optional<Order> in(Bytes request) {
        return Decoder.attempt(request, Errand::read)
                .filter(errand -> errand instanceof Order order && order.wish().kind() == Order.Kind.STATUS)
                .map(Order.class::cast);
    }

    boolean admits(Order order, SecretKeys own, long nowMicros) {
        floor = Math.min(floor, nowMicros);
        if (order.stamp() <= floor
                || Math.abs(order.stamp() - nowMicros) > FRESH_MICROS
                || !order.isSignedBy(own.identity().key())
                || !stamps.add(order.stamp())) {
            return false;
        }
        if (stamps.size() > REMEMBERED) {
            floor = requireNonNull(stamps.pollFirst());
        }
        return true;
    }
}
