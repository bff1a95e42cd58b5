package org.sintra.testkit.internal.adversary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Decide;
import org.sintra.internal.binary.Verdict;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.Decided;
import org.sintra.internal.multivalued.MultiValuedMessage.InAgreement;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.multivalued.Scopes;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.Ledger;
import org.sintra.testkit.internal.world.Rewriter;
import org.sintra.testkit.internal.world.SimulatedNode;

/**
 * Keeps the honest parties divided, and as soon as one announces a decision, races it to the others with a different one.
 * Its certificates are real but prove no decision: pre-votes as a shortcut where there is none, and a verdict against a
 * candidate as its win.
 */
final class FalseHerald extends Rewriter {
    private final SimulatedNode node;
    private final Ledger ledger;
    private final Map<Scope, Bytes> proposals = new HashMap<>();
    private final Map<Scope, List<InAgreement>> rejections = new HashMap<>();

    private FalseHerald(SimulatedNode node) {
        this.node = node;
        this.ledger = node.world().ledger();
    }

    static void possess(SimulatedNode node) {
        CoinSteering.possess(node);
        FalseHerald herald = new FalseHerald(node);
        node.world().wiretap(transfer -> {
            if (transfer.from().isHonest() && transfer.to().equals(node)) {
                node.after(0, () -> herald.overhear(transfer.contents().orElseThrow()));
            }
        });
    }

    /** Turns an honest party's message into the lie that it calls for, if any. */
    @Override
    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        if (message instanceof InProposal part && part.message() instanceof ConsistentMessage.Send send) {
            proposals.put(Scopes.proposal(scope, part.proposer()), send.payload());
        } else if (message instanceof InAgreement part && part.message() instanceof Decide) {
            rejections.computeIfAbsent(scope, unused -> new ArrayList<>()).add(part);
        } else if (message instanceof Decided) {
            return rejections.getOrDefault(scope, List.of()).stream()
                    .flatMap(rejection -> falseWin(scope, rejection).stream())
                    .limit(1)
                    .toList();
        }
        return List.of();
    }

    @Override
    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        if (!(message instanceof Decide real)) {
            return List.of();
        }
        boolean other = !real.verdict().bit();
        int round = 1 + node.world().random().nextInt(2);
        return ledger
                .certificateOn(Votes.preVote(scope, round, other))
                .<BinaryMessage>map(preVotes -> new Decide(new Verdict(other, round, true, preVotes)))
                .stream()
                .toList();
    }

    private void overhear(Contents overheard) {
        for (Contents lie : rewrite(overheard)) {
            if (!lie.equals(overheard)) {
                node.world()
                        .honestNodes()
                        .forEach(victim -> node.inject(new Link(victim.party(), Traffic.VOTES), lie.encode()));
            }
        }
    }

    private Optional<MultiValuedMessage> falseWin(Scope agreement, InAgreement rejection) {
        Scope broadcast = Scopes.proposal(agreement, rejection.seat().candidate());
        Verdict verdict = ((Decide) rejection.message()).verdict();
        return Optional.ofNullable(proposals.get(broadcast))
                .flatMap(value -> ledger.certificateOn(
                                Closing.echoOf(broadcast, Closing.hashOf(ledger.verifier(), broadcast, value)))
                        .map(echoes -> new Decided(new UncheckedDecision(
                                rejection.seat(), new UncheckedClosing(value, echoes), verdict))));
    }
}
