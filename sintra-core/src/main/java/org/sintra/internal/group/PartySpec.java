package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import org.sintra.internal.text.Printable;

/**
 * One party of a group.
 *
 * @param name safe as a folder's name and as a field of output
 * @param address where the other parties reach it
 * @param listen what it binds
 */
public record PartySpec(String name, HostAndPort address, HostAndPort listen) {
    public PartySpec {
        checkArgument(Names.party(name).equals(name), "the name %s is not in normal form", Printable.quoted(name));
        checkArgument(address.hasPort() && listen.hasPort(), "an address of %s lacks a port", name);
    }
}
