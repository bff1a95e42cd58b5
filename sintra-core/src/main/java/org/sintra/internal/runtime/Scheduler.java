package org.sintra.internal.runtime;

import java.time.Duration;
import java.util.function.Supplier;

/** The protocol thread, its clock, and the threads beside it. */
public interface Scheduler {
    /** Runs a task on the protocol thread, after the input that is waiting now. */
    void soon(Runnable task);

    /** Runs a task on the protocol thread, later. */
    void after(Duration delay, Runnable task);

    /** Does work on another thread, then runs the task that it returns on the protocol thread. */
    void offload(Supplier<Runnable> work);

    /** The hedge delay, given the round trip to a quorum. */
    Duration hedgeDelay(Duration roundTrip);
}
