package org.sintra.testkit.internal.adversary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.internal.binary.Bias;
import org.sintra.internal.binary.BinaryMessage.Decide;
import org.sintra.internal.binary.BinaryMessage.PreVote;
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
import org.sintra.testkit.internal.world.SeenVote;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Transfer;

/**
 * Tells one honest party of decisions, with real certificates that do not prove them: pre-votes as a shortcut where there
 * is none, and a verdict against a candidate as its win. It steers the others to decide something else meanwhile.
 */
final class FalseHerald extends Rewriter {
    private final SimulatedNode node;
    private final Ledger ledger;
    private final Link victim;
    private final Map<Scope, Bytes> proposals = new HashMap<>();

    private FalseHerald(SimulatedNode node) {
        this.node = node;
        this.ledger = node.world().ledger();
        this.victim = new Link(node.world().pick(node.world().honestNodes()).party(), Traffic.VOTES);
    }

    static void possess(SimulatedNode node) {
        CoinSteering.possess(node);
        FalseHerald herald = new FalseHerald(node);
        node.world().wiretap(transfer -> {
            if (transfer.from().isHonest() && transfer.to().equals(node)) {
                node.after(0, () -> herald.overhear(transfer));
            }
        });
    }

    /** Turns an honest party's message into the lie that it makes possible, if any. */
    @Override
    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        if (message instanceof InProposal part && part.message() instanceof ConsistentMessage.Send send) {
            proposals.put(Scopes.proposal(scope, part.proposer()), send.payload());
        } else if (message instanceof InAgreement part && part.message() instanceof Decide rejection) {
            return closing(Scopes.proposal(scope, part.seat().candidate()))
                    .<MultiValuedMessage>map(
                            closing -> new Decided(new UncheckedDecision(part.seat(), closing, rejection.verdict())))
                    .stream()
                    .toList();
        }
        return List.of();
    }

    private void overhear(Transfer transfer) {
        transfer.vote().ifPresent(this::claimShortcut);
        Contents overheard = transfer.contents().orElseThrow();
        rewrite(overheard).stream()
                .filter(lie -> !lie.equals(overheard))
                .forEach(lie -> node.inject(victim, lie.encode()));
    }

    private void claimShortcut(SeenVote seen) {
        if (seen.message() instanceof PreVote vote && (vote.round() > 1 || seen.bias() != Bias.to(vote.bit()))) {
            ledger.certificateOn(Votes.preVote(seen.scope(), vote.round(), vote.bit()))
                    .map(preVotes -> new Decide(new Verdict(vote.bit(), vote.round(), true, preVotes)))
                    .ifPresent(lie -> node.inject(victim, seen.packetWith(lie)));
        }
    }

    private Optional<UncheckedClosing> closing(Scope broadcast) {
        return Optional.ofNullable(proposals.get(broadcast))
                .flatMap(value -> ledger.certificateOn(
                                Closing.echoOf(broadcast, Closing.hashOf(ledger.verifier(), broadcast, value)))
                        .map(echoes -> new UncheckedClosing(value, echoes)));
    }
}
