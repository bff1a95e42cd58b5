package org.sintra.internal.multivalued;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.ConsistentMachine;
import org.sintra.internal.broadcast.ConsistentMachine.Echoes;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Validator;
import org.sintra.internal.multivalued.MultiValuedMessage.Closed;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.wire.Bytes;

/** The consistent broadcasts of the parties' proposals. A party holds a proposal when it has its closing. */
final class Proposals {
    private final Context<MultiValuedMessage> context;
    private final List<ConsistentMachine> broadcasts = new ArrayList<>();
    private PartySet held = PartySet.EMPTY;
    private PartySet published = PartySet.EMPTY;

    Proposals(Context<MultiValuedMessage> context, OptionalInt leader, Validator validator, Runnable whenOneCloses) {
        this.context = context;
        for (int party = 0; party < context.parties(); party++) {
            int proposer = party;
            broadcasts.add(new ConsistentMachine(
                    context.child(
                            Scopes.proposal(context.scope(), proposer), message -> new InProposal(proposer, message)),
                    proposer,
                    leader.equals(OptionalInt.of(proposer)) ? Echoes.TO_ALL : Echoes.TO_SENDER,
                    validator,
                    closing -> {
                        held = held.with(proposer);
                        context.advanced();
                        whenOneCloses.run();
                    }));
        }
    }

    void recall(InProposal said) {
        broadcasts.get(said.proposer()).recall(said.message());
    }

    /** Keeps the closings that it holds. Its set and its ballots vouch for them, after a restart too. */
    void keepHeld() {
        IntStream.range(0, context.parties())
                .filter(proposer -> held.contains(proposer) && !published.contains(proposer))
                .forEach(proposer ->
                        context.keep(new Closed(proposer, closing(proposer).unchecked())));
    }

    boolean hasProposed() {
        return broadcasts.get(context.self()).hasSent();
    }

    void propose(Bytes value) {
        broadcasts.get(context.self()).send(value);
    }

    Receipt receive(int from, InProposal part) {
        return broadcasts.get(part.proposer()).receive(from, part.message());
    }

    Receipt receive(int from, Closed closed) {
        if (held.contains(closed.proposer())) {
            return Receipt.DONE;
        }
        Optional<Closing> closing =
                closed.closing().check(context.verifier(), Scopes.proposal(context.scope(), closed.proposer()));
        if (closing.isEmpty()) {
            return context.fault(from, "passed on a proposal with a bad certificate");
        }
        broadcasts.get(closed.proposer()).deliver(closing.get());
        return Receipt.DONE;
    }

    PartySet held() {
        return held;
    }

    boolean holdsEnough() {
        return held.size() >= context.quorums().allButFaulty();
    }

    Closing closing(int proposer) {
        return broadcasts.get(proposer).closing().orElseThrow();
    }

    /** Makes sure that every party comes to hold a proposal that this one holds. */
    void publish(int proposer) {
        if (!published.contains(proposer)) {
            published = published.with(proposer);
            context.sendAll(new Closed(proposer, closing(proposer).unchecked()));
        }
    }
}
