package org.sintra.internal.multivalued;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.broadcast.ConsistentMachine;
import org.sintra.internal.broadcast.ConsistentMachine.Echoes;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.multivalued.MultiValuedMessage.InSet;
import org.sintra.internal.multivalued.MultiValuedMessage.OrderShare;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * An order that nobody knows until it is too late to work against it, so that an expected constant number of candidates
 * is tried. Each party broadcasts the set of proposals that it holds; after n−t sets it releases its share of the coin
 * that orders the candidates; and it may vote no only on a candidate outside its set.
 */
final class CoinRanking implements Ranking {
    private final Context<MultiValuedMessage> context;
    private final OptionalInt leader;
    private final CoinToss toss;
    private final List<ConsistentMachine> broadcasts = new ArrayList<>();
    private final Map<Integer, PartySet> sets = new HashMap<>();

    private Optional<List<Integer>> candidates = Optional.empty();

    CoinRanking(Context<MultiValuedMessage> context, OptionalInt leader, Runnable whenKnown) {
        this.context = context;
        this.leader = leader;
        this.toss = new CoinToss(context, 0, whenKnown);
        for (int party = 0; party < context.parties(); party++) {
            int holder = party;
            broadcasts.add(new ConsistentMachine(
                    context.child(Scopes.set(context.scope(), holder), message -> new InSet(holder, message)),
                    holder,
                    Echoes.TO_SENDER,
                    (from, value, verdict) -> verdict.accept(decode(value).isPresent()),
                    closing -> onSet(holder, decode(closing.payload()).orElseThrow())));
        }
    }

    @Override
    public void commit(PartySet held) {
        broadcasts.get(context.self()).send(held.write(new Encoder()).toBytes());
    }

    @Override
    public void recall(InSet said) {
        broadcasts.get(said.holder()).recall(said.message());
    }

    @Override
    public Receipt receive(int from, MultiValuedMessage message) {
        if (message instanceof InSet part) {
            return broadcasts.get(part.holder()).receive(from, part.message());
        }
        toss.addShare(from, ((OrderShare) message).share());
        return Receipt.DONE;
    }

    @Override
    public Optional<List<Integer>> candidates() {
        candidates = candidates.or(() -> toss.value().map(this::orderBy));
        return candidates;
    }

    @Override
    public Optional<Boolean> allowsNo(int voter, int candidate) {
        return Optional.ofNullable(sets.get(voter)).map(set -> !set.contains(candidate));
    }

    private void onSet(int holder, PartySet set) {
        sets.put(holder, set);
        context.advanced();
        if (sets.size() == context.quorums().allButFaulty()) {
            toss.release(share -> context.sendAll(new OrderShare(share)));
        }
    }

    /** The leader comes last: if the order is needed at all, it has just failed. */
    private List<Integer> orderBy(Bytes coin) {
        return Shuffle.of(context.parties(), coin).stream()
                .sorted(Comparator.comparing(party -> leader.equals(OptionalInt.of(party))))
                .toList();
    }

    private Optional<PartySet> decode(Bytes value) {
        try {
            return Optional.of(Decoder.decode(value, in -> PartySet.read(in, context.parties())))
                    .filter(set -> set.size() >= context.quorums().allButFaulty());
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }
}
