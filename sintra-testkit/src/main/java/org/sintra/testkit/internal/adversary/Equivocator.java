package org.sintra.testkit.internal.adversary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.channel.internal.atomic.Cut;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.AgreementMessage.Proposal;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.MainVote;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.ReliableMessage;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.Ballot;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.SeenVote;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Tells half of the parties another story, as sender, leader and voter, and signs and justifies both. */
final class Equivocator extends Tamperer {
    private final Map<Hash, Hash> otherHashes = new HashMap<>();

    Equivocator(SimulatedNode node) {
        super(node);
    }

    @Override
    public List<Bytes> rewrite(Link link, Bytes packet) {
        List<Bytes> rewritten = super.rewrite(link, packet);
        return isRecipientMisled() ? rewritten : List.of(packet);
    }

    @Override
    protected List<ReliableMessage> reliable(Scope scope, ReliableMessage message) {
        if (message instanceof ReliableMessage.Ready ready) {
            return List.of(new ReliableMessage.Ready(otherHashes.getOrDefault(ready.payload(), ready.payload())));
        }
        Bytes payload = message instanceof ReliableMessage.Send send
                ? send.payload()
                : ((ReliableMessage.Echo) message).payload();
        Bytes other = variantOf(payload);
        Hash otherHash = Closing.hashOf(keyring.verifier(), scope, other);
        otherHashes.put(Closing.hashOf(keyring.verifier(), scope, payload), otherHash);
        return List.of(
                new ReliableMessage.Send(other), new ReliableMessage.Echo(other), new ReliableMessage.Ready(otherHash));
    }

    @Override
    protected List<ConsistentMessage> consistent(Scope scope, ConsistentMessage message) {
        if (!(message instanceof ConsistentMessage.Send send)) {
            return List.of(message);
        }
        Bytes other = otherValue(send.payload());
        ConsistentMessage offer = new ConsistentMessage.Send(other);
        return isLeader()
                ? List.of(offer, echoOf(scope, other))
                : random.nextInt(4) == 0 ? List.of(offer, message) : List.of(offer);
    }

    @Override
    protected List<AgreementMessage> agreement(Scope scope, AgreementMessage message) {
        if (message instanceof Proposal proposal) {
            return List.of(new Proposal(!proposal.bit(), keyring.signShare(Votes.proposal(scope, !proposal.bit()))));
        }
        return super.agreement(scope, message);
    }

    @Override
    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        return message instanceof Ballot ballot
                ? List.of(new Ballot(ballot.candidate(), !ballot.isYes()))
                : super.multiValued(scope, message);
    }

    @Override
    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        JustifiedVotes votes = new JustifiedVotes(node, new SeenVote(contents(), scope, message));
        Optional<BinaryMessage> other = Optional.empty();
        if (message instanceof PreVote vote) {
            votes.evidence(!vote.bit())
                    .ifPresent(evidence -> node.inject(new Link(recipient(), Traffic.VOTES), evidence));
            other = votes.preVote(vote.round(), !vote.bit());
        } else if (message instanceof MainVote vote) {
            other = votes.mainVote(vote.round(), !vote.bit()).or(() -> votes.abstention(vote.round()));
        } else if (message instanceof Abstain vote) {
            other = votes.mainVote(vote.round(), false).or(() -> votes.mainVote(vote.round(), true));
        }
        return List.of(other.orElse(message));
    }

    /** In a channel, a cut that is valid too if any is: it leaves out the first lane with something new. */
    private Bytes otherValue(Bytes value) {
        Optional<Cut> cut = Cut.decode(value, world.parties());
        if (cut.isEmpty() || node.channel().isEmpty()) {
            return value.size() == Long.BYTES ? damaged(value) : variantOf(value);
        }
        List<Tip> decided = node.channel().get().state().tips();
        return IntStream.range(0, decided.size())
                .filter(lane -> !cut.get().tips().get(lane).equals(decided.get(lane)))
                .mapToObj(lane -> cut.get().with(lane, decided.get(lane)).encode())
                .findFirst()
                .orElse(value);
    }

    private boolean isLeader() {
        return node.channel()
                .filter(machine -> machine.state().rota().leader() == node.party())
                .isPresent();
    }
}
