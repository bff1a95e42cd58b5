package org.sintra.internal.binary;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.CoinShare;
import org.sintra.internal.binary.BinaryMessage.Decide;
import org.sintra.internal.binary.BinaryMessage.FollowsCoin;
import org.sintra.internal.binary.BinaryMessage.Grounds;
import org.sintra.internal.binary.BinaryMessage.MainVote;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.Round.Standing;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Tally;
import org.sintra.internal.wire.Bytes;

/**
 * The binary agreement of Cachin, Kursawe and Shoup. All honest parties decide the same bit, one for which they hold a
 * proof, within an expected constant number of rounds. In each round a party:
 *
 * <ol>
 *   <li>pre-votes: at first its proposal, later the bit that the round before left it with;
 *   <li>after n−t justified pre-votes, main-votes their bit, or abstains if they differ;
 *   <li>after n−t justified main-votes, decides their bit if they agree, or else releases its share of the coin;
 *   <li>goes on with the bit of a main-vote, or with the coin if all abstained.
 * </ol>
 *
 * <p>With a bias, the first coin is that bit. Then n−t first pre-votes for it are a decision already: they rule out any
 * main-vote for the other bit, so the second round can justify only the bias.
 *
 * <p>The machine stops when it decides. Its owner must pass the verdict on to the parties that may lack it.
 */
public final class BinaryMachine {
    /** The proofs that make a bit valid. They travel beside the votes, so that each is sent and checked once. */
    public interface Proofs {
        boolean holds(boolean bit);

        /** Makes sure that every party gets the proof that this party holds for the bit. */
        void publish(boolean bit);
    }

    private enum Awaiting {
        PROPOSAL,
        PRE_VOTES,
        MAIN_VOTES,
        COIN,
        NOTHING
    }

    private final Context<BinaryMessage> context;
    private final Bias bias;
    private final Proofs proofs;
    private final Consumer<Verdict> listener;

    private final List<Round> rounds = new ArrayList<>();
    private Awaiting awaiting = Awaiting.PROPOSAL;
    private boolean isSigning;

    public BinaryMachine(Context<BinaryMessage> context, Bias bias, Proofs proofs, Consumer<Verdict> listener) {
        this.context = context;
        this.bias = bias;
        this.proofs = proofs;
        this.listener = listener;
    }

    public boolean awaitsProposal() {
        return awaiting == Awaiting.PROPOSAL;
    }

    public void propose(boolean bit) {
        checkState(awaitsProposal() && proofs.holds(bit));
        preVote(bit, () -> {});
    }

    /** Goes back to where this party stood after a message that it said before a restart. */
    public void recall(BinaryMessage said) {
        if (said instanceof PreVote) {
            if (!rounds.isEmpty() && awaiting != Awaiting.COIN) {
                releaseCoinShare(round(rounds.size()));
            }
            beginRound();
        } else if (said instanceof MainVote || said instanceof Abstain) {
            awaiting = Awaiting.MAIN_VOTES;
        } else if (said instanceof FollowsCoin choice) {
            awaiting = Awaiting.COIN;
            checkState(round(choice.round()).abstentions.addCertificate(choice.abstentions()));
            releaseCoinShare(round(choice.round()));
        }
    }

    public Receipt receive(int from, BinaryMessage message) {
        if (awaiting == Awaiting.NOTHING || context.hasBlamed(from)) {
            return Receipt.DONE;
        }
        Receipt receipt;
        if (message instanceof PreVote vote) {
            receipt = inRound(vote.round(), round -> onPreVote(from, round, vote));
        } else if (message instanceof MainVote vote) {
            receipt = inRound(vote.round(), round -> onMainVote(from, round, vote));
        } else if (message instanceof Abstain vote) {
            receipt = inRound(vote.round(), round -> onAbstain(from, round, vote));
        } else if (message instanceof CoinShare share) {
            receipt = inRound(share.round(), round -> onCoinShare(from, round, share));
        } else if (message instanceof Decide decide) {
            receipt = onVerdict(from, decide.verdict());
        } else {
            receipt = context.fault(from, "sent a record that belongs in its journal");
        }
        proceed();
        return receipt;
    }

    private Receipt inRound(int number, Function<Round, Receipt> handler) {
        return number > rounds.size() ? Receipt.EARLY : handler.apply(round(number));
    }

    private Receipt onPreVote(int from, Round round, PreVote vote) {
        boolean mayMakeShortcut = round.number == 1 && bias == Bias.to(vote.bit());
        if (round.preVoters().contains(from) || (isPast(round) && !mayMakeShortcut)) {
            return Receipt.DONE;
        }
        return count(from, weighPreVote(round, vote.bit(), vote.grounds()), round.preVotes(vote.bit()), vote.share());
    }

    private Receipt onMainVote(int from, Round round, MainVote vote) {
        if (round.mainVoters().contains(from) || isPast(round)) {
            return Receipt.DONE;
        }
        Standing standing = proofs.holds(vote.bit())
                ? Standing.of(round.preVotes(vote.bit()).addCertificate(vote.preVotes()))
                : Standing.NOT_YET;
        return count(from, standing, round.mainVotes(vote.bit()), vote.share());
    }

    private Receipt onAbstain(int from, Round round, Abstain vote) {
        if (round.mainVoters().contains(from) || isPast(round)) {
            return Receipt.DONE;
        }
        Standing standing = weighPreVote(round, false, vote.forFalse()).and(weighPreVote(round, true, vote.forTrue()));
        return count(from, standing, round.abstentions, vote.share());
    }

    private Standing weighPreVote(Round round, boolean bit, Grounds grounds) {
        if (!proofs.holds(bit)) {
            return Standing.NOT_YET;
        }
        return round.number == 1 ? Standing.JUSTIFIED : round(round.number - 1).weigh(bit, grounds);
    }

    private Receipt count(int from, Standing standing, Tally tally, Bytes share) {
        if (standing == Standing.NOT_YET) {
            return Receipt.EARLY;
        }
        if (standing == Standing.UNJUSTIFIED) {
            return context.fault(from, "cast an unjustified vote");
        }
        tally.addShare(from, share);
        return Receipt.DONE;
    }

    private static Receipt onCoinShare(int from, Round round, CoinShare share) {
        round.toss.addShare(from, share.share());
        return Receipt.DONE;
    }

    private Receipt onVerdict(int from, Verdict verdict) {
        if (!proofs.holds(verdict.bit())) {
            return Receipt.EARLY;
        }
        if (!verdict.isValid(context.verifier(), context.scope(), bias)) {
            return context.fault(from, "announced a decision with a bad certificate");
        }
        decide(verdict);
        return Receipt.DONE;
    }

    /** Takes every step that the votes so far allow. */
    private void proceed() {
        if (awaiting == Awaiting.PROPOSAL || awaiting == Awaiting.NOTHING) {
            return;
        }
        Round round = round(rounds.size());
        Optional<Verdict> verdict = shortcut();
        // A certificate may be ready only when its round is past.
        for (Round each : rounds) {
            verdict = verdict.or(each::verdict);
        }
        if (verdict.isPresent()) {
            decide(verdict.get());
            return;
        }
        int quorum = context.quorums().allButFaulty();
        if (isAt(Awaiting.PRE_VOTES) && round.preVoters().size() >= quorum && round.arePreVotesConclusive()) {
            mainVote(round);
        }
        if (isAt(Awaiting.MAIN_VOTES) && round.mainVoters().size() >= quorum && round.areMainVotesConclusive()) {
            endRound(round);
        }
        if (isAt(Awaiting.COIN) && round.coin().isPresent()) {
            context.note(Event.COIN_VOTE);
            preVote(round.coin().get(), () -> {});
        }
    }

    /** No step is taken while a vote is being signed, so that the journal holds the votes in order and without a gap. */
    private boolean isAt(Awaiting step) {
        return awaiting == step && !isSigning;
    }

    /** The vote comes back to this party, and that makes it proceed. */
    private void vote(Tally tally, Function<Bytes, BinaryMessage> withShare, Runnable whenSaid) {
        isSigning = true;
        tally.sign(share -> {
            isSigning = false;
            context.sendAll(withShare.apply(share));
            whenSaid.run();
        });
    }

    private Round beginRound() {
        Round round = new Round(context, rounds.size() + 1, bias, this::proceed, this::onCoin);
        rounds.add(round);
        awaiting = Awaiting.PRE_VOTES;
        return round;
    }

    private void preVote(boolean bit, Runnable whenSaid) {
        Round round = beginRound();
        if (round.number > 1) {
            context.note(Event.LATER_ROUND);
        }
        Grounds grounds = justify(round, bit);
        vote(round.preVotes(bit), share -> new PreVote(round.number, bit, grounds, share), whenSaid);
        context.advanced();
    }

    private void mainVote(Round round) {
        awaiting = Awaiting.MAIN_VOTES;
        if (round.certifiedBit().isPresent()) {
            boolean bit = round.certifiedBit().get();
            Bytes preVotes = round.preVotes(bit).certificate().orElseThrow().bytes();
            proofs.publish(bit);
            vote(round.mainVotes(bit), share -> new MainVote(round.number, bit, preVotes, share), () -> {});
        } else {
            context.note(Event.ABSTENTION);
            Grounds forFalse = justify(round, false);
            Grounds forTrue = justify(round, true);
            vote(round.abstentions, share -> new Abstain(round.number, forFalse, forTrue, share), () -> {});
        }
    }

    /**
     * Whether the next pre-vote follows the coin is settled, and in the journal, before the share leaves. If a later main-vote or a
     * restart could change it, an adversary who has seen the coin could always supply one for the other bit.
     */
    private void endRound(Round round) {
        awaiting = Awaiting.COIN;
        if (round.certifiedBit().isPresent()) {
            preVote(round.certifiedBit().get(), () -> releaseCoinShare(round));
        } else if (round.needsToss()) {
            context.keep(new FollowsCoin(
                    round.number, round.abstentions.certificate().orElseThrow().bytes()));
            releaseCoinShare(round);
        }
    }

    private void releaseCoinShare(Round round) {
        if (round.needsToss()) {
            round.toss.release(share -> context.sendAll(new CoinShare(round.number, share)));
        }
    }

    private void onCoin() {
        context.advanced();
        proceed();
    }

    /** Gives the others all that they need to accept a pre-vote for the bit in this round. */
    private Grounds justify(Round round, boolean bit) {
        proofs.publish(bit);
        return round.number == 1
                ? Grounds.NONE
                : round(round.number - 1).groundsFor(bit).orElseThrow();
    }

    private Optional<Verdict> shortcut() {
        return bias.bit()
                .flatMap(bit -> round(1).preVotes(bit)
                        .certificate()
                        .map(certificate -> new Verdict(bit, 1, true, certificate.bytes())));
    }

    private void decide(Verdict verdict) {
        awaiting = Awaiting.NOTHING;
        context.stop();
        if (verdict.isShortcut()) {
            context.note(Event.SHORTCUT);
        }
        listener.accept(verdict);
    }

    private Round round(int number) {
        return rounds.get(number - 1);
    }

    private boolean isPast(Round round) {
        return round.number < rounds.size();
    }
}
