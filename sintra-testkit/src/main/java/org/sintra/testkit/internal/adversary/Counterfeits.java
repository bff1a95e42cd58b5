package org.sintra.testkit.internal.adversary;

import java.nio.ByteBuffer;
import java.util.List;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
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

    private static final int SIGNATURE_BYTES = 64;

    /** The moved ones are made with honest parties' keys: those might have signed such a thing somewhere else. */
    Bytes forge(SimulatedNode forger, Statement wanted) {
        Quorums quorums = forger.world().quorums();
        List<Membership> group = DealtKeys.of(this == OTHER_GROUP ? "another" : DealtKeys.GROUP_NAME, quorums);
        Statement.Kind otherKind =
                wanted.kind() == Statement.Kind.PRE_VOTE ? Statement.Kind.MAIN_VOTE : Statement.Kind.PRE_VOTE;
        Statement signed = new Statement(
                this == OTHER_INSTANCE ? wanted.scope().child("elsewhere", 0) : wanted.scope(),
                this == OTHER_KIND ? otherKind : wanted.kind(),
                this == OTHER_ROUND ? wanted.number() + 1 : wanted.number(),
                wanted.value());
        List<Bytes> shares = group.stream()
                .limit(signed.kind().threshold(quorums))
                .map(member -> member.keyring().signShare(signed))
                .toList();
        byte[] certificate = group.get(0)
                .group()
                .verifier()
                .assembleCertificate(signed, shares)
                .toArray();
        if (this == REPEATED_SIGNER) {
            byte[] own = forger.keyring().signShare(wanted).unwrap();
            for (int place = 1; place <= shares.size(); place++) {
                ByteBuffer.wrap(certificate)
                        .put(
                                certificate.length - place * SIGNATURE_BYTES,
                                own,
                                own.length - SIGNATURE_BYTES,
                                SIGNATURE_BYTES);
            }
        }
        return Bytes.wrap(certificate);
    }
}
