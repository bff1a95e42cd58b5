package org.sintra.testkit.internal.world;

/** The adversary's hand on the network and the clock. Times are in microseconds. */
public interface Schedule {
    /** How long a packet takes. It still waits for the packets before it on its connection. */
    long delay(Transfer transfer);

    /**
     * Whether a packet that is due must wait. It is asked again after every step. The network is asynchronous, not
     * lossy, so when nothing else can happen, one packet that is held goes through all the same.
     */
    default boolean holds(Transfer transfer) {
        return false;
    }

    /** Whether a packet arrives twice. */
    default boolean duplicates(Transfer transfer) {
        return false;
    }

    /** Hears of each packet as it arrives. */
    default void delivered(Transfer transfer) {}

    /** When a timer really fires. */
    default long timer(long requested) {
        return requested;
    }

    /** How long offloaded work takes. */
    default long work() {
        return 0;
    }

    /** How long a commit to the journal takes. */
    default long sync() {
        return work();
    }

    /** Called once the nodes exist, to plan such things as broken connections. */
    default void start() {}
}
