package org.sintra.internal.multivalued;

import java.util.function.Consumer;
import org.sintra.internal.binary.Bias;
import org.sintra.internal.binary.BinaryMachine;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Decide;
import org.sintra.internal.binary.Verdict;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.multivalued.MultiValuedMessage.Ballot;
import org.sintra.internal.multivalued.MultiValuedMessage.InAgreement;

/**
 * Settles whether one candidate's proposal wins. The parties tell each other by ballot whether they hold it; after n−t
 * ballots, each enters a binary agreement with whether it holds it now. The agreement is biased to yes, so a proposal
 * that t+1 honest parties hold is sure to win.
 *
 * <p>A leader's head start has no ballots. A party enters with yes as soon as it holds the leader's proposal, and with
 * no only once it holds n−t others.
 */
final class Candidacy {
    static final Bias BIAS = Bias.TO_TRUE;

    private final Context<MultiValuedMessage> context;
    private final Seat seat;
    private final Proposals proposals;
    private final Ranking ranking;
    private final Consumer<Decision> whenAccepted;
    private final Runnable whenRejected;
    private final BinaryMachine agreement;

    private PartySet voters = PartySet.EMPTY;
    private boolean hasVoted;
    private boolean isRejected;

    Candidacy(
            Context<MultiValuedMessage> context,
            Seat seat,
            Proposals proposals,
            Ranking ranking,
            Consumer<Decision> whenAccepted,
            Runnable whenRejected) {
        this.context = context;
        this.seat = seat;
        this.proposals = proposals;
        this.ranking = ranking;
        this.whenAccepted = whenAccepted;
        this.whenRejected = whenRejected;
        this.agreement = new BinaryMachine(
                context.child(Scopes.seat(context.scope(), seat), message -> new InAgreement(seat, message)),
                BIAS,
                new ClosingAsProof(),
                this::onVerdict);
    }

    boolean isRejected() {
        return isRejected;
    }

    void recallBallot() {
        hasVoted = true;
    }

    void recall(BinaryMessage said) {
        agreement.recall(said);
    }

    /** Takes the steps that are due. To be called only when every candidate before this one has been rejected. */
    void proceed() {
        if (seat.isHeadStart()) {
            enterIf(holdsProposal() || proposals.holdsEnough());
            return;
        }
        if (!hasVoted) {
            hasVoted = true;
            if (holdsProposal()) {
                proposals.publish(seat.candidate());
            }
            context.sendAll(new Ballot(seat.candidate(), holdsProposal()));
        }
        enterIf(voters.size() >= context.quorums().allButFaulty());
    }

    Receipt receive(int from, Ballot ballot) {
        if (isRejected || voters.contains(from)) {
            return Receipt.DONE;
        }
        if (ballot.isYes()) {
            return holdsProposal() ? count(from) : Receipt.EARLY;
        }
        return ranking.allowsNo(from, seat.candidate())
                .map(isAllowed ->
                        isAllowed ? count(from) : context.fault(from, "voted against a proposal in its own set"))
                .orElse(Receipt.EARLY);
    }

    Receipt receive(int from, BinaryMessage message) {
        return agreement.receive(from, message);
    }

    private Receipt count(int voter) {
        voters = voters.with(voter);
        return Receipt.DONE;
    }

    private void enterIf(boolean isDue) {
        if (isDue && agreement.awaitsProposal()) {
            agreement.propose(holdsProposal());
        }
    }

    private boolean holdsProposal() {
        return proposals.held().contains(seat.candidate());
    }

    private void onVerdict(Verdict verdict) {
        if (verdict.bit()) {
            whenAccepted.accept(new Decision(seat, proposals.closing(seat.candidate()), verdict));
        } else {
            isRejected = true;
            context.note(Event.CANDIDATE_REJECTED);
            context.sendAll(new InAgreement(seat, new Decide(verdict)));
            whenRejected.run();
        }
    }

    /** A yes is proved by the proposal's closing. A no needs no proof. */
    private final class ClosingAsProof implements BinaryMachine.Proofs {
        @Override
        public boolean holds(boolean bit) {
            return !bit || holdsProposal();
        }

        @Override
        public void publish(boolean bit) {
            if (bit) {
                proposals.publish(seat.candidate());
            }
        }
    }
}
