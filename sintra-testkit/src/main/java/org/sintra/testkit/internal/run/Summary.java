package org.sintra.testkit.internal.run;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultiset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.sintra.internal.machine.Event;
import org.sintra.service.internal.replica.ReplicaEvent;

/** What many runs add up to. */
public final class Summary {
    private final Multiset<Event> events = EnumMultiset.create(Event.class);
    private final Multiset<ReplicaEvent> replicaEvents = EnumMultiset.create(ReplicaEvent.class);
    private final Multiset<String> faults = TreeMultiset.create();
    private final Multiset<Integer> sizes = TreeMultiset.create();
    private long steps;
    private long restarts;

    public void add(Outcome outcome) {
        events.addAll(outcome.events());
        replicaEvents.addAll(outcome.replicaEvents());
        faults.addAll(outcome.faults());
        sizes.add(outcome.plan().quorums().parties());
        steps += outcome.steps();
        restarts += outcome.restarts();
    }

    /** The rare paths that no run took. */
    public List<Event> unreached() {
        return Arrays.stream(Event.values())
                .filter(event -> !events.contains(event))
                .toList();
    }

    /** The rare paths that no replica of a service took. */
    public Set<ReplicaEvent> unreachedByReplicas() {
        return Sets.complementOf(replicaEvents.elementSet(), ReplicaEvent.class);
    }

    /** What honest parties reported of faulty ones. */
    public Set<String> faults() {
        return Collections.unmodifiableSet(faults.elementSet());
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(row(steps, "steps"));
        sizes.entrySet().forEach(size -> lines.add(row(size.getCount(), "runs with n = " + size.getElement())));
        for (Event event : Event.values()) {
            lines.add(row(events.count(event), phrase(event)));
        }
        if (!replicaEvents.isEmpty()) {
            for (ReplicaEvent event : ReplicaEvent.values()) {
                lines.add(row(replicaEvents.count(event), phrase(event)));
            }
        }
        lines.add(row(restarts, "restarts"));
        lines.add(row(faults.size(), "faults reported"));
        return lines;
    }

    private static String phrase(Enum<?> event) {
        return event.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String row(long count, String what) {
        return String.format(Locale.ROOT, "%,13d  %s", count, what);
    }
}
