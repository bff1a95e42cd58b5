package org.sintra.testkit.internal.adversary;

import java.util.List;
import java.util.stream.IntStream;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.Certifier;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Certificates that look right for a statement, and are not. */
enum Counterfeits {
    /** The forger's own signature in every place. */
    REPEATED_SIGNER,
    OTHER_GROUP,
    OTHER_INSTANCE,
    OTHER_ROUND,
    OTHER_KIND;

    /** Where a share names its party. */
    private static final int PARTY_OFFSET = 1;

    /** The moved ones are made with honest parties' keys: those might have signed such a thing somewhere else. */
    Bytes forge(SimulatedNode forger, Statement wanted) {
        Quorums quorums = forger.world().quorums();
        Certifier group = Certifier.of(
                this == OTHER_GROUP ? "another" : DealtKeys.GROUP_NAME,
                quorums,
                forger.world().settings().isRsa());
        Statement.Kind otherKind =
                wanted.kind() == Statement.Kind.PRE_VOTE ? Statement.Kind.MAIN_VOTE : Statement.Kind.PRE_VOTE;
        Statement signed = new Statement(
                this == OTHER_INSTANCE ? wanted.scope().child("elsewhere", 0) : wanted.scope(),
                this == OTHER_KIND ? otherKind : wanted.kind(),
                this == OTHER_ROUND ? wanted.number() + 1 : wanted.number(),
                wanted.value());
        List<Bytes> shares = IntStream.range(0, signed.kind().threshold(quorums))
                .mapToObj(party -> this == REPEATED_SIGNER
                        ? renamed(forger.keyring().signShare(wanted), party)
                        : group.signShare(party, signed))
                .toList();
        return group.assemble(signed, shares);
    }

    private static Bytes renamed(Bytes share, int party) {
        byte[] copy = share.toArray();
        copy[PARTY_OFFSET] = (byte) party;
        return Bytes.wrap(copy);
    }
}
