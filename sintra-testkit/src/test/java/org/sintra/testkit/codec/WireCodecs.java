package org.sintra.testkit.codec;

import static org.sintra.testkit.codec.Values.bytes;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.hashes;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.payloads;
import static org.sintra.testkit.codec.Values.texts;

import java.util.List;
import net.jqwik.api.Arbitraries;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;

/** What {@link Encoder} and {@link Decoder} offer. */
public final class WireCodecs {
    private static final int LIMIT = 200;

    private WireCodecs() {}

    public static List<Codec<?>> all() {
        return List.of(
                Codec.wire("number", numbers(), (value, out) -> out.number(value), Decoder::number),
                Codec.wire(
                        "bounded number",
                        Arbitraries.integers().between(0, LIMIT),
                        (value, out) -> out.number(value),
                        in -> in.number(LIMIT)),
                Codec.wire("flag", flags(), (value, out) -> out.flag(value), Decoder::flag),
                Codec.wire(
                        "choice",
                        Arbitraries.of(Statement.Kind.class),
                        (value, out) -> out.choice(value),
                        in -> in.choice(Statement.Kind.class)),
                Codec.wire("bytes", payloads(), (value, out) -> out.bytes(value), in -> in.bytes(LIMIT)),
                Codec.wire("fixed", bytes(3, 3), (value, out) -> out.fixed(value), in -> in.fixed(3)),
                Codec.wire("hash", hashes(), (value, out) -> out.hash(value), Decoder::hash),
                Codec.wire("text", texts(0), (value, out) -> out.text(value), in -> in.text(LIMIT)),
                Codec.wire(
                        "list",
                        numbers().list().ofMinSize(1).ofMaxSize(5),
                        (value, out) -> out.list(value, (number, each) -> each.number(number)),
                        in -> in.list(1, 5, Decoder::number)));
    }
}
