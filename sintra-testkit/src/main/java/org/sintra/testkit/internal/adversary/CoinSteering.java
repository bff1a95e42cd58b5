package org.sintra.testkit.internal.adversary;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.AgreementMessage.Proposal;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.CoinShare;
import org.sintra.internal.binary.BinaryMessage.MainVote;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.SeenVote;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/**
 * The coin-watching schedule's accomplice. It answers each honest vote with the justified vote that does most to keep the
 * honest parties divided: the other pre-vote; an abstention; and for the parties in reserve, once the coin is known, a
 * main-vote against it.
 */
public final class CoinSteering extends Tamperer {
    /** An honest party's vote. */
    private record Cue(int party, Scope scope, BinaryMessage message) {}

    private final PartySet reserve;
    private final Set<Cue> seen = new HashSet<>();
    private final Map<Cue, SeenVote> unanswered = new LinkedHashMap<>();
    private boolean isDue;

    private CoinSteering(SimulatedNode node) {
        super(node);
        reserve = reserve(world);
    }

    /** The t honest parties that are kept from ending a round until its coin is known. */
    public static PartySet reserve(World world) {
        List<SimulatedNode> honest = world.honestNodes();
        List<SimulatedNode> kept =
                honest.subList(honest.size() - world.quorums().faults(), honest.size());
        return PartySet.where(
                world.parties(), party -> kept.contains(world.nodes().get(party)));
    }

    static void possess(SimulatedNode node) {
        CoinSteering steering = new CoinSteering(node);
        node.setFilter(steering);
        node.world().wiretap(steering::overhear);
    }

    /** Its own engine's votes are never sent. */
    @Override
    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        return List.of();
    }

    @Override
    protected List<AgreementMessage> agreement(Scope scope, AgreementMessage message) {
        return message instanceof Proposal ? List.of() : super.agreement(scope, message);
    }

    /** Seconds each party's own proposal, so that the first round starts as divided as the proposals are. */
    private void second(Transfer transfer) {
        Contents contents = transfer.contents().orElseThrow();
        if (transfer.to().equals(node) && contents.message().orElse(null) instanceof Proposal proposal) {
            Proposal same =
                    new Proposal(proposal.bit(), keyring.signShare(Votes.proposal(contents.scope(), proposal.bit())));
            node.inject(
                    new Link(transfer.from().party(), Traffic.VOTES),
                    contents.envelope().around(same).bytes());
        }
    }

    private void overhear(Transfer transfer) {
        if (transfer.from().isHonest()) {
            second(transfer);
        }
        if (!transfer.from().isHonest() || transfer.vote().isEmpty()) {
            return;
        }
        SeenVote vote = transfer.vote().get();
        Cue cue = new Cue(transfer.from().party(), vote.scope(), vote.message());
        if (seen.add(cue)) {
            unanswered.put(cue, vote);
            if (!isDue) {
                isDue = true;
                node.after(0, this::answerAll);
            }
        }
    }

    private void answerAll() {
        isDue = false;
        unanswered.entrySet().removeIf(entry -> answer(entry.getKey().party(), entry.getValue()));
    }

    /** Returns false if the vote that it wants to send cannot be justified yet. */
    private boolean answer(int party, SeenVote vote) {
        JustifiedVotes votes = new JustifiedVotes(node, vote);
        Link link = new Link(party, Traffic.VOTES);
        Optional<BinaryMessage> answer;
        if (vote.message() instanceof PreVote preVote) {
            answer = votes.preVote(preVote.round(), !preVote.bit());
            answer.flatMap(unused -> votes.evidence(!preVote.bit())).ifPresent(evidence -> node.inject(link, evidence));
        } else if (vote.message() instanceof MainVote mainVote) {
            answer = mainVoteFor(party, votes, mainVote.round());
        } else if (vote.message() instanceof Abstain abstain) {
            answer = mainVoteFor(party, votes, abstain.round());
        } else if (vote.message() instanceof CoinShare share) {
            answer = Optional.of(new CoinShare(
                    share.round(), keyring.releaseCoinShare(CoinToss.nameOf(vote.scope(), share.round()))));
        } else {
            return true;
        }
        answer.ifPresent(message -> node.inject(link, vote.packetWith(message)));
        return answer.isPresent();
    }

    private Optional<BinaryMessage> mainVoteFor(int party, JustifiedVotes votes, int round) {
        if (!reserve.contains(party)) {
            return votes.abstention(round);
        }
        return votes.in()
                .coin(world.ledger(), round)
                .flatMap(coin -> votes.mainVote(round, !coin).or(() -> votes.abstention(round)));
    }
}
