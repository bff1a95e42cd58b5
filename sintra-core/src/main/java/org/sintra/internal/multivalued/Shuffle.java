package org.sintra.internal.multivalued;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** Turns a seed into an order of the parties. */
public final class Shuffle {
    private Shuffle() {}

    /** Sorts the parties by a hash of the seed and their index. */
    public static List<Integer> of(int parties, Bytes seed) {
        Comparator<Integer> byHash = Comparator.comparing(
                party -> Hash.of(seed, new Encoder().number(party).toBytes())
                        .bytes()
                        .unwrap(),
                Arrays::compare);
        return IntStream.range(0, parties).boxed().sorted(byHash).toList();
    }
}
