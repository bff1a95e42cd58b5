package org.sintra.internal.keys;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.sintra.internal.group.Certificates;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * All that everyone may know of a group's keys.
 *
 * @param commitments the latest epoch's, or while those are not known, an earlier one's. The threshold public keys are the same in all
 */
public record PublicKeys(Lineage lineage, Commitments commitments) {
    static PublicKeys decode(Decoder in) throws MalformedException {
        PublicKeys keys = new PublicKeys(Lineage.read(in), Commitments.read(in));
        if (keys.lineage.epochs().reverse().stream()
                .noneMatch(each -> each.epoch().commitments().equals(keys.commitments.hash()))) {
            throw new MalformedException("the commitments are those of no epoch");
        }
        if (!keys.lineage.latest().keys().stream().allMatch(PartyKey::isSound)) {
            throw new MalformedException("a party's key is no key");
        }
        return keys;
    }

    Bytes encode() {
        return lineage.write(new Encoder()).fixed(commitments.encode()).toBytes();
    }

    /** Whether the commitments are those of the latest epoch. */
    public boolean isComplete() {
        return lineage.latest().commitments().equals(commitments.hash());
    }

    /** The first thing that the spec says and the latest epoch does not, in words. */
    Optional<String> conflictWith(GroupSpec spec) {
        Epoch epoch = lineage.latest();
        List<String> listed = Lists.transform(spec.parties(), PartySpec::name);
        List<String> parties = epoch.names();
        if (listed.size() != parties.size()) {
            return conflict("the number of parties is " + listed.size(), parties.size());
        }
        for (int i = 0; i < listed.size(); i++) {
            if (!listed.get(i).equals(parties.get(i))) {
                return conflict(
                        "[[party]] number " + (i + 1) + " is " + Printable.quoted(listed.get(i)),
                        Printable.quoted(parties.get(i)));
            }
        }
        if (spec.term() != epoch.term()) {
            return conflict("term = " + spec.term(), "term = " + epoch.term());
        }
        return spec.faults() == epoch.faults()
                ? fixedConflictWith(spec)
                : conflict("faults = " + spec.faults(), "faults = " + epoch.faults());
    }

    /** Likewise, for what no change of membership can alter. */
    Optional<String> fixedConflictWith(GroupSpec spec) {
        Charter charter = lineage.charter();
        Certificates certificates = commitments.roles().contains(Role.VOTES)
                ? new Certificates.Rsa(commitments.rsa(Role.VOTES).modulus().bits())
                : Certificates.MULTI;
        if (!spec.name().equals(charter.name())) {
            return conflict("the name is " + Printable.quoted(spec.name()), Printable.quoted(charter.name()));
        }
        if (!Set.copyOf(spec.clients()).equals(charter.clients().keySet())) {
            return Optional.of(
                    "the [[client]] entries are not those that the keys were dealt for ('sintra client' admits and revokes later ones)");
        }
        if (spec.signing() != commitments.roles().contains(Role.SIGNING)) {
            return conflict("signing = " + spec.signing(), "signing = " + !spec.signing());
        }
        if (spec.site() != commitments.roles().contains(Role.SITE)) {
            return conflict("site = " + spec.site(), "site = " + !spec.site());
        }
        return spec.certificates().equals(certificates)
                ? Optional.empty()
                : conflict(spec.certificates().toString(), certificates);
    }

    private static Optional<String> conflict(String found, Object dealt) {
        return Optional.of(found + ", but the keys were dealt for " + dealt);
    }
}
