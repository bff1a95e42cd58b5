package org.sintra.service.internal.protocol;

import static java.util.Objects.requireNonNull;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.sintra.internal.keys.Lineage;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.InstanceId;

/** Where a group's terms begin on one service's channel. */
public final class Terms {
    /** The first position of each term, by the term. */
    private final NavigableMap<Long, Long> starts = new TreeMap<>();

    private final PublicGroup latest;

    public Terms(PublicGroup latest, InstanceId channel) {
        this.latest = latest;
        Lineage lineage = latest.keys().lineage();
        for (long term = latest.epoch().term();
                term > 0;
                term = lineage.at(term - 1).term()) {
            starts.put(
                    term,
                    lineage.at(term).change().orElseThrow().endings().stream()
                            .filter(ending -> ending.channel().id().equals(channel))
                            .mapToLong(Ending::position)
                            .max()
                            .orElse(0));
        }
        starts.put(0L, 0L);
    }

    public long latest() {
        return starts.lastKey();
    }

    /** There must be one. */
    public long after(long term) {
        return requireNonNull(starts.higherKey(term));
    }

    public long startOf(long term) {
        return requireNonNull(starts.get(term));
    }

    public boolean isStart(long position) {
        return position > 0 && starts.containsValue(position);
    }

    /** The term that the message at this position is in, or will be in. */
    public long at(long position) {
        return starts.descendingMap().entrySet().stream()
                .filter(start -> start.getValue() <= position)
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    /** The group in the latest epoch of a term. */
    public PublicGroup groupOf(long term) {
        Long next = starts.higherKey(term);
        return next == null ? latest : latest.at(next - 1);
    }
}
