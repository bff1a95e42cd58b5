package org.sintra.testkit.internal.world;

import java.util.List;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/** Signs, checks and combines the signature shares of a simulated group, for all its parties. */
public interface Certifier {
    /** The group's own multi-signatures, or threshold RSA in their place. */
    static Certifier of(String groupName, Quorums quorums, boolean isRsa) {
        List<Membership> members = DealtKeys.of(groupName, quorums);
        return isRsa ? new SmallRsa(members.get(0).group().verifier()) : new Dealt(members);
    }

    Bytes signShare(int party, Statement statement);

    boolean verifyShare(int party, Statement statement, Bytes share);

    /** Combines shares without checking them, and throws {@link IllegalArgumentException} for malformed ones. */
    Bytes assemble(Statement statement, List<Bytes> shares);

    boolean verifyCertificate(Statement statement, Bytes certificate);

    /** The keys as they were dealt. */
    record Dealt(List<Membership> members) implements Certifier {
        @Override
        public Bytes signShare(int party, Statement statement) {
            return members.get(party).keyring().signShare(statement);
        }

        @Override
        public boolean verifyShare(int party, Statement statement, Bytes share) {
            return verifier().verifyShare(party, statement, share);
        }

        @Override
        public Bytes assemble(Statement statement, List<Bytes> shares) {
            return verifier().assembleCertificate(statement, shares);
        }

        @Override
        public boolean verifyCertificate(Statement statement, Bytes certificate) {
            return verifier().verifyCertificate(statement, certificate);
        }

        private Verifier verifier() {
            return members.get(0).group().verifier();
        }
    }
}
