package org.sintra.testkit.internal.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.binary.Bias;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;

/** A message of a binary agreement, wherever in a packet it was found. */
public record SeenVote(Contents contents, Scope scope, BinaryMessage message) {
    public static Optional<SeenVote> in(Contents contents) {
        List<SeenVote> found = new ArrayList<>();
        new Rewriter() {
            @Override
            protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
                found.add(new SeenVote(contents, scope, message));
                return List.of();
            }
        }.rewrite(contents);
        return found.stream().findFirst();
    }

    /** A packet with another message for the same agreement. */
    public Bytes packetWith(BinaryMessage other) {
        Rewriter replacer = new Rewriter() {
            @Override
            protected List<BinaryMessage> binary(Scope unused, BinaryMessage replaced) {
                return List.of(other);
            }
        };
        return replacer.rewrite(contents).get(0).encode();
    }

    public Bias bias() {
        return switch (contents.envelope().kind()) {
            case BINARY_AGREEMENT, VALIDATED_AGREEMENT -> Bias.NONE;
            case AGREEMENT_BIASED_TO_FALSE -> Bias.TO_FALSE;
            default -> Bias.TO_TRUE;
        };
    }

    /** The agreement's coin for a round, if the Byzantine parties can tell it yet. */
    public Optional<Boolean> coin(Ledger ledger, int round) {
        if (round == 1 && bias() != Bias.NONE) {
            return Optional.of(bias() == Bias.TO_TRUE);
        }
        return ledger.coin(CoinToss.nameOf(scope, round)).map(Votes::bitOf);
    }
}
