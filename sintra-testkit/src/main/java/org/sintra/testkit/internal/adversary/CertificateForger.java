package org.sintra.testkit.internal.adversary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.AgreementMessage.Evidence;
import org.sintra.internal.binary.AgreementMessage.Proposal;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Decide;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.Verdict;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.Closed;
import org.sintra.internal.multivalued.MultiValuedMessage.Decided;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.multivalued.Scopes;
import org.sintra.internal.multivalued.Seat;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Backs closings, proofs and decisions with {@link Counterfeits}, and tells the two halves of the group different ones. */
final class CertificateForger extends Tamperer {
    private final Counterfeits method;
    private final boolean forgesProposals;
    private final Map<Statement, Bytes> forged = new HashMap<>();

    CertificateForger(SimulatedNode node) {
        super(node);
        method = world.pick(List.of(Counterfeits.values()));
        forgesProposals = random.nextBoolean();
    }

    @Override
    protected List<ConsistentMessage> consistent(Scope scope, ConsistentMessage message) {
        if (message instanceof ConsistentMessage.Send send
                && contents().envelope().kind() == InstanceKind.CONSISTENT_BROADCAST) {
            UncheckedClosing closing = closing(scope, send.payload());
            return List.of(
                    new ConsistentMessage.Send(closing.payload()), new ConsistentMessage.Final(closing.certificate()));
        }
        return List.of(message);
    }

    @Override
    protected List<AgreementMessage> agreement(Scope scope, AgreementMessage message) {
        if (message instanceof Proposal proposal && forgesProposals) {
            return List.of(new Evidence(proposal.bit(), forge(Votes.proposal(scope, proposal.bit()))), message);
        }
        return super.agreement(scope, message);
    }

    @Override
    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        if (forgesProposals
                && message instanceof InProposal part
                && part.message() instanceof ConsistentMessage.Send send) {
            Seat seat = new Seat(node.party(), false);
            UncheckedClosing closing = closing(Scopes.proposal(scope, node.party()), send.payload());
            Verdict verdict = new Verdict(true, 1, true, forge(Votes.preVote(Scopes.seat(scope, seat), 1, true)));
            return List.of(
                    random.nextBoolean()
                            ? new Closed(node.party(), closing)
                            : new Decided(new UncheckedDecision(seat, closing, verdict)));
        }
        return super.multiValued(scope, message);
    }

    @Override
    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        if (message instanceof PreVote vote) {
            boolean bit = isRecipientMisled();
            return List.of(
                    new Decide(new Verdict(bit, vote.round(), false, forge(Votes.mainVote(scope, vote.round(), bit)))),
                    vote);
        }
        return List.of(message);
    }

    private UncheckedClosing closing(Scope broadcast, Bytes payload) {
        Bytes told = isRecipientMisled() ? variantOf(payload) : payload;
        return new UncheckedClosing(
                told, forge(Closing.echoOf(broadcast, Closing.hashOf(keyring.verifier(), broadcast, told))));
    }

    private Bytes forge(Statement wanted) {
        return forged.computeIfAbsent(wanted, unused -> method.forge(node, wanted));
    }
}
