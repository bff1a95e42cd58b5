package org.sintra.internal.multivalued;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** Lines up the candidates, in the same way at every honest party. */
interface Ranking {
    /** Tells it which n−t or more proposals this party holds. Only the first call counts. */
    void commit(PartySet held);

    /** Takes a set's message or a coin share. */
    Receipt receive(int from, MultiValuedMessage message);

    /** Every party once, as soon as the order is known. */
    Optional<List<Integer>> candidates();

    /** Whether a voter may vote no on the candidate; empty while that is not known. */
    Optional<Boolean> allowsNo(int voter, int candidate);

    /** Shuffles the parties by sorting them on a hash of the seed and their index. */
    static List<Integer> shuffle(int parties, Bytes seed) {
        Comparator<Integer> byHash = Comparator.comparing(
                party -> Hash.of(seed, new Encoder().number(party).toBytes())
                        .bytes()
                        .unwrap(),
                Arrays::compare);
        return IntStream.range(0, parties).boxed().sorted(byHash).toList();
    }
}
