package org.sintra.testkit.internal.schedule;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.internal.binary.AgreementMessage.Proposal;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.MainVote;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.Closed;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.multivalued.Shuffle;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.adversary.CoinSteering;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.Rewriter;
import org.sintra.testkit.internal.world.SeenVote;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/**
 * Learns each coin as soon as the Byzantine parties could, and steers against it.
 *
 * <p>In a binary agreement it keeps every party from seeing pre-votes that all agree, so that they abstain. It keeps t
 * honest parties in reserve, without main-votes, until the coin is known. Then it shows them a main-vote for the other
 * bit first, so that the next round starts divided again. In a multi-valued agreement it holds back the proposal of the
 * candidate that the coin puts first.
 */
final class CoinWatcher extends RandomDelays {
    /** One party's view of one round. */
    private record View(int party, Scope scope, int round) {}

    private final PartySet reserve;
    private final Map<View, Map<Integer, Boolean>> preVotes = new HashMap<>();
    private final Map<Bytes, Integer> firstCandidates = new HashMap<>();
    private final Set<View> shownMainVote = new HashSet<>();

    CoinWatcher(World world) {
        super(world);
        reserve = CoinSteering.reserve(world);
    }

    @Override
    public long delay(Transfer transfer) {
        // A party counts its own pre-vote before any other.
        transfer.vote().ifPresent(vote -> note(transfer.from(), transfer.from(), vote));
        return transfer.from().isHonest() ? TYPICAL + super.delay(transfer) : 1;
    }

    @Override
    public void delivered(Transfer transfer) {
        transfer.vote().ifPresent(vote -> note(transfer.from(), transfer.to(), vote));
    }

    @Override
    public boolean holds(Transfer transfer) {
        return transfer.to().isHonest()
                && (transfer.vote()
                                .filter(vote -> holdsVote(transfer.to().party(), vote))
                                .isPresent()
                        || holdsProposal(transfer)
                        || transfer.contents()
                                .filter(this::carriesFirstCandidate)
                                .isPresent());
    }

    private void note(SimulatedNode voter, SimulatedNode viewer, SeenVote vote) {
        if (vote.message() instanceof PreVote preVote) {
            preVotes.computeIfAbsent(new View(viewer.party(), vote.scope(), preVote.round()), unused -> new HashMap<>())
                    .put(voter.party(), preVote.bit());
        } else if (vote.message() instanceof MainVote mainVote) {
            shownMainVote.add(new View(viewer.party(), vote.scope(), mainVote.round()));
        }
    }

    /** A party in reserve that heard the other honest proposals first would join them, and the first round would decide. */
    private boolean holdsProposal(Transfer transfer) {
        int to = transfer.to().party();
        return transfer.from().isHonest()
                && reserve.contains(to)
                && transfer.contents()
                        .filter(contents -> contents.message().orElse(null) instanceof Proposal)
                        .filter(contents -> !preVotes.getOrDefault(new View(to, contents.scope(), 1), Map.of())
                                .containsKey(to))
                        .isPresent();
    }

    private boolean holdsVote(int to, SeenVote vote) {
        if (vote.message() instanceof PreVote preVote) {
            Collection<Boolean> seen = preVotes.getOrDefault(new View(to, vote.scope(), preVote.round()), Map.of())
                    .values();
            return !seen.contains(!preVote.bit())
                    && seen.size() + 1 >= world.quorums().allButFaulty();
        }
        if (vote.message() instanceof MainVote mainVote) {
            return !reserve.contains(to)
                    || !vote.coin(world.ledger(), mainVote.round()).equals(Optional.of(!mainVote.bit()));
        }
        return vote.message() instanceof Abstain abstain
                && reserve.contains(to)
                && !shownMainVote.contains(new View(to, vote.scope(), abstain.round()));
    }

    private boolean carriesFirstCandidate(Contents contents) {
        Rewriter dropsFirstCandidate = new Rewriter() {
            @Override
            protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
                int proposer = message instanceof InProposal part
                        ? part.proposer()
                        : message instanceof Closed closed ? closed.proposer() : -1;
                boolean isFirst = proposer >= 0
                        && world.ledger()
                                .coin(CoinToss.nameOf(scope, 0))
                                .filter(coin -> firstCandidates.computeIfAbsent(
                                                coin,
                                                seed -> Shuffle.of(world.parties(), seed)
                                                        .get(0))
                                        == proposer)
                                .isPresent();
                return isFirst ? List.of() : List.of(message);
            }
        };
        return dropsFirstCandidate.rewrite(contents).isEmpty();
    }
}
