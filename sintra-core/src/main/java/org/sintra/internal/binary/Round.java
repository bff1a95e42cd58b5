package org.sintra.internal.binary;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sintra.internal.binary.BinaryMessage.Grounds;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Tally;

/** What a party knows of one round of binary agreement, and which votes of the next round that justifies. */
final class Round {
    /** How a vote stands up to its justification. */
    enum Standing {
        JUSTIFIED,
        /** It rests on a coin or a proof that this party does not know yet. */
        NOT_YET,
        UNJUSTIFIED;

        static Standing of(boolean isJustified) {
            return isJustified ? JUSTIFIED : UNJUSTIFIED;
        }

        /** The worse of the two; the constants are declared from best to worst. */
        Standing and(Standing other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    final int number;
    final Tally abstentions;
    final CoinToss toss;

    private final Tally preVotesForFalse;
    private final Tally preVotesForTrue;
    private final Tally mainVotesForFalse;
    private final Tally mainVotesForTrue;
    private final Optional<Boolean> fixedCoin;

    Round(Context<?> context, int number, Bias bias, Runnable whenCertified, Runnable whenCoinIsKnown) {
        Scope scope = context.scope();
        Function<Statement, Tally> tally = vote -> new Tally(context, vote, certificate -> whenCertified.run());
        this.number = number;
        preVotesForFalse = tally.apply(Votes.preVote(scope, number, false));
        preVotesForTrue = tally.apply(Votes.preVote(scope, number, true));
        mainVotesForFalse = tally.apply(Votes.mainVote(scope, number, false));
        mainVotesForTrue = tally.apply(Votes.mainVote(scope, number, true));
        abstentions = tally.apply(Votes.abstention(scope, number));
        toss = new CoinToss(context, number, whenCoinIsKnown);
        fixedCoin = number == 1 ? bias.bit() : Optional.empty();
    }

    Tally preVotes(boolean bit) {
        return bit ? preVotesForTrue : preVotesForFalse;
    }

    Tally mainVotes(boolean bit) {
        return bit ? mainVotesForTrue : mainVotesForFalse;
    }

    /** The parties whose justified pre-votes have been counted. */
    PartySet preVoters() {
        return preVotesForFalse.supporters().union(preVotesForTrue.supporters());
    }

    PartySet mainVoters() {
        return mainVotesForFalse
                .supporters()
                .union(mainVotesForTrue.supporters())
                .union(abstentions.supporters());
    }

    /**
     * Whether n−t pre-votes justify a main-vote. If they agree, that takes their certificate, which a bad share holds up
     * until more have come. If they differ, no share matters: a faulty voter could as well have sent a good one.
     */
    boolean arePreVotesConclusive() {
        return certifiedBit().isPresent()
                || (!preVotesForFalse.supporters().isEmpty()
                        && !preVotesForTrue.supporters().isEmpty());
    }

    /**
     * Whether n−t main-votes end the round undecided. If none abstains, the party waits for their certificate, or it might
     * never decide. If all do, it needs theirs to follow the coin.
     */
    boolean areMainVotesConclusive() {
        return certifiedBit().isPresent()
                ? !abstentions.supporters().isEmpty()
                : abstentions.certificate().isPresent();
    }

    /** The decision that this round's main-votes make. */
    Optional<Verdict> verdict() {
        return verdictFor(false).or(() -> verdictFor(true));
    }

    /** The bit that n−t parties pre-voted. Two such sets share an honest party, so there is at most one. */
    Optional<Boolean> certifiedBit() {
        return Stream.of(false, true)
                .filter(bit -> preVotes(bit).certificate().isPresent())
                .findFirst();
    }

    boolean needsToss() {
        return fixedCoin.isEmpty();
    }

    Optional<Boolean> coin() {
        return fixedCoin.or(() -> toss.value().map(Votes::bitOf));
    }

    /** The grounds that this party knows for pre-voting the bit in the next round. */
    Optional<Grounds> groundsFor(boolean bit) {
        return preVotes(bit)
                .certificate()
                .map(certificate -> new Grounds(false, certificate.bytes()))
                .or(() -> abstentions
                        .certificate()
                        .filter(certificate -> coin().equals(Optional.of(bit)))
                        .map(certificate -> new Grounds(true, certificate.bytes())));
    }

    /** Weighs a peer's grounds for pre-voting the bit in the next round, and keeps what they prove. */
    Standing weigh(boolean bit, Grounds grounds) {
        if (groundsFor(bit).isPresent()) {
            return Standing.JUSTIFIED;
        }
        if (!grounds.byCoin()) {
            return Standing.of(preVotes(bit).addCertificate(grounds.certificate()));
        }
        if (!abstentions.addCertificate(grounds.certificate())) {
            return Standing.UNJUSTIFIED;
        }
        return coin().map(coin -> Standing.of(coin == bit)).orElse(Standing.NOT_YET);
    }

    private Optional<Verdict> verdictFor(boolean bit) {
        return mainVotes(bit).certificate().map(certificate -> new Verdict(bit, number, false, certificate.bytes()));
    }
}
