package org.sintra.testkit.internal.service;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where callers find the replicas that are running. One that finds none waits here, since a timer would never let the world rest. */
final class Switchboard {
    private final Map<Integer, SimulatedReplica> running = new HashMap<>();
    private final ListMultimap<Integer, Runnable> waiting = ArrayListMultimap.create();
    private int breaksLeft;

    Switchboard(int breaks) {
        this.breaksLeft = breaks;
    }

    Optional<SimulatedReplica> find(int party) {
        return Optional.ofNullable(running.get(party));
    }

    /** The replica has started, or has other clients than before. */
    void announce(int party, SimulatedReplica replica) {
        running.put(party, replica);
        waiting.removeAll(party).forEach(Runnable::run);
    }

    void withdraw(int party, SimulatedReplica replica) {
        running.remove(party, replica);
    }

    void awaitChange(int party, Runnable redial) {
        waiting.put(party, redial);
    }

    /** Whether the network may break one more connection. */
    boolean takeBreak() {
        return breaksLeft-- > 0;
    }
}
