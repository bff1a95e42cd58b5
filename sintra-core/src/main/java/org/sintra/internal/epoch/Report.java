package org.sintra.internal.epoch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.sintra.internal.wire.Bytes;

/** Tells an operator why no plan has been agreed yet. */
record Report(Sitting sitting, Planning planning) {
    String phrase() {
        if (!sitting.isOld()) {
            return planning.motions().isEmpty()
                    ? "the group has not approved a file with this newcomer"
                    : "the other newcomers are being waited for";
        }

        List<String> parts = new ArrayList<>();
        sitting.agenda.standing.map(this::ofChange).ifPresent(parts::add);
        if (sitting.agenda.wantsRefresh) {
            parts.add(
                    !sitting.group.keys().lineage().hasRoomFor(false)
                            ? "the group has had as many refreshes as its files can hold"
                            : planning.motions().contains(Motion.REFRESH)
                                    ? "the refresh needs n-t parties to be up"
                                    : backing(Motion.REFRESH, "asked for a refresh"));
        }
        return parts.isEmpty() ? "nothing is under way" : String.join("; ", parts);
    }

    private String ofChange(Motion change) {
        if (planning.motions().contains(change)) {
            List<Contact> absent = planning.absentNewcomers(change);
            return absent.isEmpty()
                    ? "the file is approved, and needs n-t of its parties to be up"
                    : "the file is approved, but these newcomers have not come up: "
                            + absent.stream()
                                    .map(each -> each.name() + " at " + each.address())
                                    .collect(Collectors.joining(", "));
        }
        Set<Integer> others = new TreeSet<>();
        tally(change).values().forEach(parties -> others.addAll(parties.keySet()));
        others.removeAll(backers(change));
        return backing(change, "approved this file")
                + (others.isEmpty() ? "" : "; a different file was approved by " + namesOf(others));
    }

    private String backing(Motion motion, String deed) {
        Set<Integer> backers = backers(motion);
        return "%s of the %s parties that it takes have %s (%s)"
                .formatted(backers.size(), motion.backersNeeded(sitting.epoch.quorums()), deed, namesOf(backers));
    }

    private Set<Integer> backers(Motion motion) {
        return tally(motion).getOrDefault(motion.encode(), new TreeMap<>()).keySet();
    }

    private Map<Bytes, NavigableMap<Integer, Bytes>> tally(Motion motion) {
        return sitting.board.tally(motion.topic(), sitting.epoch.keys());
    }

    private String namesOf(Set<Integer> parties) {
        return parties.stream().map(sitting.epoch.names()::get).collect(Collectors.joining(", "));
    }
}
