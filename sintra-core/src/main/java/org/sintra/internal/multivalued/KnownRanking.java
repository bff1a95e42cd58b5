package org.sintra.internal.multivalued;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** An order that is known from the start. An adversary can make up to O(t) candidates fail before one is accepted. */
record KnownRanking(Context<?> context, List<Integer> order) implements Ranking {
    static KnownRanking byIndex(Context<?> context) {
        return new KnownRanking(
                context, IntStream.range(0, context.parties()).boxed().toList());
    }

    static KnownRanking byName(Context<?> context) {
        Hash seed = context.verifier().hash(new Statement(context.scope(), Statement.Kind.STATE, 0, Bytes.EMPTY));
        return new KnownRanking(context, Shuffle.of(context.parties(), seed.bytes()));
    }

    @Override
    public void commit(PartySet held) {}

    @Override
    public void recall(MultiValuedMessage.InSet said) {}

    @Override
    public Receipt receive(int from, MultiValuedMessage message) {
        return context.fault(from, "took a step towards a coin in an agreement whose order is known");
    }

    @Override
    public Optional<List<Integer>> candidates() {
        return Optional.of(order);
    }

    @Override
    public Optional<Boolean> allowsNo(int voter, int candidate) {
        return Optional.of(true);
    }
}
