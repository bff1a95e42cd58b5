package org.sintra.testkit.codec;

import static net.jqwik.api.Arbitraries.oneOf;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;
import net.jqwik.api.sessions.JqwikSession;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Generators of the values that messages are made of. Strings of bytes are short, since the laws visit every byte. */
public final class Values {
    private Values() {}

    public static Arbitrary<Boolean> flags() {
        return Arbitraries.of(false, true);
    }

    /** Small numbers, and those at which the encoding grows by a byte. */
    public static Arbitrary<Long> numbers() {
        return oneOf(
                Arbitraries.longs().between(0, 3),
                Arbitraries.longs().greaterOrEqual(0),
                Arbitraries.integers()
                        .between(1, 8)
                        .flatMap(bytes -> Arbitraries.of((1L << (7 * bytes)) - 1, 1L << (7 * bytes))));
    }

    public static Arbitrary<Integer> party(int parties) {
        return Arbitraries.integers().between(0, parties - 1);
    }

    public static Arbitrary<Bytes> bytes(int minBytes, int maxBytes) {
        return Arbitraries.bytes()
                .array(byte[].class)
                .ofMinSize(minBytes)
                .ofMaxSize(maxBytes)
                .map(Bytes::wrap);
    }

    /** A payload, share or certificate; now and then one whose length takes two bytes. */
    public static Arbitrary<Bytes> payloads() {
        return Arbitraries.frequencyOf(Tuple.of(9, bytes(0, 8)), Tuple.of(1, bytes(127, 129)));
    }

    public static Arbitrary<Hash> hashes() {
        return bytes(Hash.BYTES, Hash.BYTES).map(Hash::new);
    }

    /** Well-formed text, with characters of each length in UTF-8 and those that steer a terminal. */
    public static Arbitrary<String> texts(int minCodePoints) {
        return oneOf(
                        Arbitraries.integers().between(0, 0xff),
                        Arbitraries.integers().between(0x2028, 0x2069),
                        Arbitraries.integers().between(0, Character.MAX_CODE_POINT))
                .filter(codePoint -> Character.getType(codePoint) != Character.SURROGATE)
                .map(Character::toString)
                .list()
                .ofMinSize(minCodePoints)
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    public static Arbitrary<PartySet> partySets(int parties) {
        return party(parties).set().map(members -> PartySet.where(parties, members::contains));
    }

    /** The same values on every run. */
    public static <T> List<T> draw(Arbitrary<T> values, int count) {
        List<T> drawn = new ArrayList<>();
        JqwikSession.run("1", () -> values.sampleStream().limit(count).forEach(drawn::add));
        return drawn;
    }
}
