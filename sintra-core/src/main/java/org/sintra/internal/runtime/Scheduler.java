package org.sintra.internal.runtime;

import java.io.IOException;
import java.time.Duration;

/** The protocol thread, its clock, and the threads beside it. */
public interface Scheduler {
    /** Work for another thread, which returns a task for the protocol thread. If it throws, the node stops. */
    @FunctionalInterface
    interface Work {
        Runnable run() throws IOException;
    }

    /** Runs a task on the protocol thread, after the input that is waiting now. */
    void soon(Runnable task);

    /** Runs a task on the protocol thread, later. */
    void after(Duration delay, Runnable task);

    /** Computes or reads. */
    void offload(Work work);

    /** Opens logs of the journal, on a thread that no validator can keep waiting. */
    default void read(Work work) {
        offload(work);
    }

    /** Writes and syncs, on a thread that is never kept waiting by computations; or at once, if the journal is in memory. */
    void persist(Work work);

    /** The hedge delay, given the round trip to a quorum. */
    Duration hedgeDelay(Duration roundTrip);
}
