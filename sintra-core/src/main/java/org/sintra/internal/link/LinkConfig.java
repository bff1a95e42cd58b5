package org.sintra.internal.link;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.util.Optional;
import java.util.function.IntFunction;
import javax.crypto.SecretKey;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;

/**
 * What a party must know to link with the others.
 *
 * @param self this party's place in {@code parties}
 * @param groupId names the deal that the keys came from
 * @param epoch that of the keys
 * @param fingerprint covers all in the group file that the parties must agree on
 * @param pairKeys gives the key shared with a peer; it is asked only for the other parties
 */
public record LinkConfig(
        int self,
        Hash groupId,
        long epoch,
        Hash fingerprint,
        ImmutableList<Endpoint> parties,
        IntFunction<SecretKey> pairKeys,
        Optional<LinkTls> tls) {
    /** For links that are not encrypted. */
    public LinkConfig(
            int self,
            Hash groupId,
            long epoch,
            Hash fingerprint,
            ImmutableList<Endpoint> parties,
            IntFunction<SecretKey> pairKeys) {
        this(self, groupId, epoch, fingerprint, parties, pairKeys, Optional.empty());
    }

    /** A party, and where the others reach it. */
    public record Endpoint(String name, HostAndPort address) {
        public Endpoint {
            checkArgument(address.hasPort(), "the address of %s has no port", Printable.quoted(name));
        }
    }

    public LinkConfig {
        checkArgument(parties.size() <= Limits.MAX_PARTIES, "%s parties are too many", parties.size());
        checkArgument(self >= 0 && self < parties.size(), "there is no party %s among %s", self, parties.size());
    }

    boolean isPeer(int party) {
        return party >= 0 && party < parties.size() && party != self;
    }

    /** A party's name, fit for a log. */
    String name(int party) {
        return Printable.quoted(parties.get(party).name());
    }

    /** A party's address, fit for a log. */
    String address(int party) {
        return Printable.of(parties.get(party).address().toString());
    }

    @Override
    public String toString() {
        return "party " + self + " of group " + groupId;
    }
}
