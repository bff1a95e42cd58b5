package org.sintra.service.internal.protocol;

import com.google.common.collect.Streams;
import com.google.common.net.HostAndPort;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.PublicGroup;

/**
 * A party whose replica can be called.
 *
 * @param isMember whether it is one in this term
 * @param wasMember whether it was one in the term before
 */
public record Source(String name, Key key, HostAndPort address, boolean isMember, boolean wasMember) {
    /** The group's parties by their indexes, and then those that left when its term began. */
    static List<Source> allOf(PublicGroup group) {
        Optional<Epoch.Handover> handover = group.keys().lineage().handover();
        List<Source> sources = new ArrayList<>();
        for (PartySpec party : group.spec().parties()) {
            boolean hasStayed =
                    handover.filter(change -> change.keeps(party.name())).isPresent();
            sources.add(new Source(
                    party.name(), new Key(group.epoch().keyOf(sources.size()).id()), party.address(), true, hasStayed));
        }
        handover.ifPresent(change -> Streams.forEachPair(
                change.former().seats().stream(),
                group.keys().lineage().at(group.epoch().term() - 1).keys().stream(),
                (seat, key) -> {
                    if (!change.keeps(seat.name())) {
                        sources.add(new Source(seat.name(), new Key(key.id()), seat.address(), false, true));
                    }
                }));
        return List.copyOf(sources);
    }
}
