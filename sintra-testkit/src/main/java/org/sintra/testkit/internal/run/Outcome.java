package org.sintra.testkit.internal.run;

import com.google.common.collect.Multiset;
import java.util.Optional;
import org.sintra.internal.machine.Event;
import org.sintra.service.internal.replica.ReplicaEvent;
import org.sintra.testkit.internal.world.Violation;

/**
 * How a run went.
 *
 * @param events how often the honest nodes took each rare path
 * @param faults what they reported of the others
 */
public record Outcome(
        Plan plan,
        Optional<Violation> violation,
        long steps,
        int restarts,
        Multiset<Event> events,
        Multiset<ReplicaEvent> replicaEvents,
        Multiset<String> faults) {}
