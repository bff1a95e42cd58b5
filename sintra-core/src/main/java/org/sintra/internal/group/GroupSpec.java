package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.util.List;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.text.Printable;

/**
 * What a group file says.
 *
 * @param faults t, the number of parties that may be Byzantine
 * @param fastPath whether each slot of an atomic channel gives one party a head start
 * @param parties in the order of their indices
 */
public record GroupSpec(String name, int faults, boolean fastPath, ImmutableList<PartySpec> parties) {
    public GroupSpec {
        checkArgument(Names.group(name).equals(name), "the name %s is not in normal form", Printable.quoted(name));
        Quorums quorums = new Quorums(parties.size(), faults);
        long folders = parties.stream()
                .map(party -> Names.folded(party.name()))
                .distinct()
                .count();
        checkArgument(folders == quorums.parties(), "two parties of %s share a name", name);
    }

    /** Parties {@code party-0}, {@code party-1}, ... on 127.0.0.1, with the most faults and the fast path. */
    public static GroupSpec loopback(String name, List<Integer> ports) {
        ImmutableList.Builder<PartySpec> parties = ImmutableList.builder();
        for (int i = 0; i < ports.size(); i++) {
            HostAndPort address = HostAndPort.fromParts("127.0.0.1", ports.get(i));
            parties.add(new PartySpec("party-" + i, address, address));
        }
        return new GroupSpec(name, Quorums.mostFaults(ports.size()), true, parties.build());
    }

    public Quorums quorums() {
        return new Quorums(parties.size(), faults);
    }
}
