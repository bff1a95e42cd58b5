package org.sintra.cosign.internal.tree;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** The protocol's timers. Each only decides when more work is started, so any values would do, at some cost in time or traffic. */
final class Pace {
    /** After this, the next candidate for a subleader is asked too. */
    static final Duration OFFER = Duration.ofMillis(100);

    /** What a witness is expected to send in a second: a bit less than half of 1 Gbit/s. */
    private static final long BYTES_PER_SECOND = 50_000_000;

    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(2);

    private Pace() {}

    /** After this, an upload no longer holds the next one up. */
    static Duration upload(int statementBytes) {
        return sending(2L * statementBytes).plusMillis(20);
    }

    /** How long a subleader gathers votes before it reports them. */
    static Duration linger(int statementBytes) {
        return sending(statementBytes).plusMillis(25);
    }

    /** After this, another takes on those of a subleader's leaves that have not been heard from. */
    static Duration subleader(int statementBytes, int leaves) {
        return sending((long) statementBytes * leaves).plusMillis(500);
    }

    /** Before the root calls a witness again that has not taken the call. */
    static Duration retry(int attempt) {
        return Comparators.min(doubled(FIRST_RETRY, attempt), LONGEST_RETRY);
    }

    /** Before the root calls a witness again that has dropped the call. It keeps growing, so roots that crowd each other out get through in turn. */
    static Duration backOff(int setbacks) {
        return doubled(FIRST_RETRY, setbacks);
    }

    /** Before the root calls a witness again beside a line that may be dead. It keeps growing, so a slow witness gets through. */
    static Duration silence(int statementBytes, int setbacks) {
        return doubled(sending(64L * statementBytes).plusSeconds(5), setbacks);
    }

    private static Duration doubled(Duration first, int times) {
        return first.multipliedBy(1L << Math.min(times, 20));
    }

    private static Duration sending(long bytes) {
        return Duration.ofMillis(bytes * 1000 / BYTES_PER_SECOND);
    }
}
