package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import java.util.Optional;
import java.util.function.Function;
import org.sintra.internal.text.Printable;

/**
 * One party of a group.
 *
 * @param name safe as a folder's name and as a field of output
 * @param address where the other parties reach it
 * @param listen what it binds
 */
public record PartySpec(String name, HostAndPort address, HostAndPort listen) {
    /** From what a user has typed. The message of the {@link IllegalArgumentException} names what is wrong. */
    public static PartySpec parse(String name, String address, Optional<String> listen) {
        HostAndPort reached = parse("address", address, Addresses::reachable);
        return new PartySpec(
                parse("name", name, Names::party),
                reached,
                listen.map(text -> parse("address", text, Addresses::bindable)).orElse(reached));
    }

    private static <T> T parse(String what, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the " + what + " " + Printable.quoted(text) + " " + e.getMessage(), e);
        }
    }

    public PartySpec {
        checkArgument(Names.party(name).equals(name), "the name %s is not in normal form", Printable.quoted(name));
        checkArgument(address.hasPort() && listen.hasPort(), "an address of %s lacks a port", name);
    }
}
