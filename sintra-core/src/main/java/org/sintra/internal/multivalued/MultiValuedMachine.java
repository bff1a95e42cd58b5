package org.sintra.internal.multivalued;

import static com.google.common.base.Preconditions.checkState;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Validator;
import org.sintra.internal.multivalued.MultiValuedMessage.Ballot;
import org.sintra.internal.multivalued.MultiValuedMessage.Closed;
import org.sintra.internal.multivalued.MultiValuedMessage.Decided;
import org.sintra.internal.multivalued.MultiValuedMessage.InAgreement;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.wire.Bytes;

/**
 * The multi-valued agreement of Cachin, Kursawe, Petzold and Shoup. If all honest parties propose, they all decide the
 * same value, one that t+1 honest parties have found valid.
 *
 * <ol>
 *   <li>Each party broadcasts its proposal ({@link Proposals}).
 *   <li>Once a party holds n−t of them, the candidates are lined up ({@link Ranking}).
 *   <li>They are tried one by one ({@link Candidacy}), and the first to be accepted wins.
 * </ol>
 *
 * <p>A leader, if there is one, is tried before all that, and can win without any other proposal.
 *
 * <p>The machine stops when it decides. Its owner must pass the decision on to the parties that may lack it.
 */
public final class MultiValuedMachine implements Machine<MultiValuedMessage> {
    private final Context<MultiValuedMessage> context;
    private final Optional<Seat> headStart;
    private final Consumer<Decision> listener;
    private final Proposals proposals;
    private final Ranking ranking;
    private final Map<Seat, Candidacy> candidacies = new HashMap<>();
    private boolean isRecalling;
    private boolean hasKeptProposals;

    public MultiValuedMachine(
            Context<MultiValuedMessage> context,
            Order order,
            OptionalInt leader,
            Validator validator,
            Consumer<Decision> listener) {
        this.context = context;
        this.headStart = leader.isPresent() ? Optional.of(new Seat(leader.getAsInt(), true)) : Optional.empty();
        this.listener = listener;
        this.proposals = new Proposals(context, leader, validator, this::proceed);
        this.ranking = switch (order) {
            case FIXED -> KnownRanking.byIndex(context);
            case HASHED -> KnownRanking.byName(context);
            case COIN -> new CoinRanking(context, leader, this::proceed);
        };
    }

    @Override
    public void start(List<MultiValuedMessage> said) {
        isRecalling = true;
        for (MultiValuedMessage message : said) {
            if (message instanceof InProposal part) {
                proposals.recall(part);
            } else if (message instanceof Closed closed) {
                proposals.receive(context.self(), closed);
            } else if (message instanceof MultiValuedMessage.InSet part) {
                ranking.recall(part);
            } else if (message instanceof Ballot ballot) {
                candidacy(new Seat(ballot.candidate(), false)).recallBallot();
            } else if (message instanceof InAgreement part) {
                candidacy(part.seat()).recall(part.message());
            }
        }
        isRecalling = false;
        hasKeptProposals = proposals.holdsEnough();
        proceed();
    }

    public boolean awaitsProposal() {
        return !proposals.hasProposed() && !context.isStopped();
    }

    public void propose(Bytes value) {
        checkState(awaitsProposal());

        proposals.propose(value);
    }

    @Override
    public Receipt receive(int from, MultiValuedMessage message) {
        if (context.isStopped() || context.hasBlamed(from)) {
            return Receipt.DONE;
        }
        if (message instanceof InProposal part) {
            return proposals.receive(from, part);
        }
        if (message instanceof Closed closed) {
            return proposals.receive(from, closed);
        }
        if (message instanceof Ballot ballot) {
            Receipt receipt = candidacy(new Seat(ballot.candidate(), false)).receive(from, ballot);
            proceed();
            return receipt;
        }
        if (message instanceof InAgreement part) {
            if (part.seat().isHeadStart() && !headStart.equals(Optional.of(part.seat()))) {
                return context.fault(from, "voted on a leader that is not the leader");
            }
            return candidacy(part.seat()).receive(from, part.message());
        }
        if (message instanceof Decided decided) {
            decided.decision()
                    .check(context.verifier(), context.scope())
                    .ifPresentOrElse(
                            this::decide, () -> context.fault(from, "announced a decision with a bad certificate"));
            return Receipt.DONE;
        }
        return ranking.receive(from, message);
    }

    private void proceed() {
        if (isRecalling) {
            return;
        }
        if (proposals.holdsEnough()) {
            if (!hasKeptProposals) {
                hasKeptProposals = true;
                proposals.keepHeld();
            }
            ranking.commit(proposals.held());
        }
        headStart
                .filter(this::isOpen)
                .or(this::nextInOrder)
                .ifPresent(seat -> candidacy(seat).proceed());
    }

    private Optional<Seat> nextInOrder() {
        if (!proposals.holdsEnough()) {
            return Optional.empty();
        }
        // The honest parties hold n−t proposals each, so t+1 of them hold the same one, and it cannot be rejected.
        return ranking.candidates()
                .map(order -> order.stream()
                        .map(candidate -> new Seat(candidate, false))
                        .filter(this::isOpen)
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException(
                                "every candidate was rejected: more than t parties are faulty")));
    }

    private boolean isOpen(Seat seat) {
        return !candidacy(seat).isRejected();
    }

    private Candidacy candidacy(Seat seat) {
        return candidacies.computeIfAbsent(
                seat, unused -> new Candidacy(context, seat, proposals, ranking, this::decide, this::proceed));
    }

    private void decide(Decision decision) {
        context.stop();
        listener.accept(decision);
    }
}
