package org.sintra.cli.load;

import com.google.common.primitives.Ints;

/**
 * What is asked of a group for a while.
 *
 * @param senders the first so many of those that the {@link Setup} has
 * @param inFlight what each sender may have under way
 * @param rate messages a second from all senders together, or 0 for as many as {@code inFlight} allows
 * @param leadInSeconds how long it runs before the measuring begins
 */
public record Load(
        int senders,
        int size,
        int inFlight,
        double rate,
        Mishap fault,
        int delayMillis,
        int leadInSeconds,
        int seconds) {
    /** So many that only the library's own back-pressure holds a sender back. */
    public static final int MAX_IN_FLIGHT = 1 << 20;

    private static final int BYTES_IN_FLIGHT = 4 << 20;
    private static final int BYTES_IN_FLIGHT_IN_ALL = 32 << 20;
    private static final int IN_FLIGHT_AT_A_CLIENT = 200;
    private static final int IN_FLIGHT_AT_A_PARTY = 10_000;

    /** All senders, each with enough under way to keep a group on one machine busy. */
    public static Load full(Setup setup, int size, int leadInSeconds, int seconds) {
        int most = setup.clients() > 0 ? IN_FLIGHT_AT_A_CLIENT : IN_FLIGHT_AT_A_PARTY;
        int bytes = Math.min(BYTES_IN_FLIGHT, BYTES_IN_FLIGHT_IN_ALL / setup.senders());
        return new Load(
                setup.senders(),
                size,
                Ints.constrainToRange(bytes / size, 1, most),
                0,
                Mishap.NONE,
                0,
                leadInSeconds,
                seconds);
    }

    public Load from(int otherSenders) {
        return new Load(otherSenders, size, inFlight, rate, fault, delayMillis, leadInSeconds, seconds);
    }

    public Load withInFlight(int each) {
        return new Load(senders, size, each, rate, fault, delayMillis, leadInSeconds, seconds);
    }

    public Load atRate(double perSecond) {
        return new Load(senders, size, MAX_IN_FLIGHT, perSecond, fault, delayMillis, leadInSeconds, seconds);
    }

    /** This lifts the limit on what is under way too, which would otherwise set the throughput. */
    public Load delayedBy(int millis) {
        return new Load(senders, size, MAX_IN_FLIGHT, rate, fault, millis, leadInSeconds, seconds);
    }

    public Load with(Mishap mishap) {
        return new Load(senders, size, inFlight, rate, mishap, delayMillis, leadInSeconds, seconds);
    }

    public int totalSeconds() {
        return leadInSeconds + seconds;
    }
}
