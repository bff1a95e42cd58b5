package org.sintra.internal.keys;

import java.util.List;
import java.util.stream.Stream;
import org.sintra.crypto.internal.Threshold;
import org.sintra.internal.group.Certificates;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;

/** What a threshold key is for. The order of the constants is part of the format. */
public enum Role {
    COIN,
    CIPHER,
    /** The signing service's. */
    SIGNING,
    // Those of RSA certificates. Two may have one threshold in this term and not in the next, so none is shared.
    PROPOSALS,
    ECHOES,
    VOTES,

    /** What a site's messages to other sites are signed with. */
    SITE;

    /** The key that certifies a kind of statement. */
    static Role certifying(Statement.Kind kind) {
        return switch (kind) {
            case PROPOSAL -> PROPOSALS;
            case ECHO -> ECHOES;
            case PRE_VOTE, MAIN_VOTE -> VOTES;
            default -> throw new IllegalArgumentException(kind + " has no certificates");
        };
    }

    static List<Role> of(GroupSpec spec) {
        return Stream.of(values())
                .filter(role -> switch (role) {
                    case COIN, CIPHER -> true;
                    case SIGNING -> spec.signing();
                    case SITE -> spec.site();
                    case PROPOSALS, ECHOES, VOTES -> spec.certificates() instanceof Certificates.Rsa;
                })
                .toList();
    }

    boolean isRsa() {
        return this != COIN && this != CIPHER;
    }

    Threshold threshold(Quorums quorums) {
        return new Threshold(
                quorums.parties(),
                switch (this) {
                    case COIN -> Statement.Kind.COIN.threshold(quorums);
                    case CIPHER, SIGNING, SITE -> quorums.oneHonest();
                    case PROPOSALS -> Statement.Kind.PROPOSAL.threshold(quorums);
                    case ECHOES -> Statement.Kind.ECHO.threshold(quorums);
                    case VOTES -> Statement.Kind.MAIN_VOTE.threshold(quorums);
                });
    }
}
