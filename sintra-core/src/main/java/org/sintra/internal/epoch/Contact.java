package org.sintra.internal.epoch;

import com.google.common.collect.Streams;
import com.google.common.net.HostAndPort;
import java.util.List;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.PublicGroup;

/** Somebody whose notices a party fetches. */
record Contact(String name, PartyKey key, HostAndPort address) {
    static List<Contact> membersOf(PublicGroup group) {
        return Streams.zip(
                        group.epoch().members().stream(),
                        group.spec().parties().stream(),
                        (member, party) -> new Contact(member.name(), member.key(), party.address()))
                .toList();
    }
}
