package org.sintra.testkit.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.InvalidKeyException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * A format, as the properties and the fuzzer see it.
 *
 * @param reader gives nothing for input that is refused in the declared way; whatever it throws is a bug
 * @param identity what to compare in place of a value
 * @param isAuthenticated whether every change is refused, and not read as another value
 */
public record Codec<T>(
        String name,
        Arbitrary<T> values,
        Function<T, Bytes> writer,
        Function<Bytes, Optional<T>> reader,
        Function<T, ?> identity,
        boolean isAuthenticated) {

    /** Reads a whole input, or refuses it with the exception that it declares. */
    @FunctionalInterface
    public interface Parser<T> {
        T parse(Bytes input) throws MalformedException, InvalidKeyException;
    }

    public static <T> Codec<T> of(String name, Arbitrary<T> values, Function<T, Bytes> writer, Parser<T> parser) {
        return partial(name, values, writer, input -> {
            try {
                return Optional.of(parser.parse(input));
            } catch (MalformedException | InvalidKeyException refused) {
                return Optional.empty();
            }
        });
    }

    public static <T> Codec<T> partial(
            String name, Arbitrary<T> values, Function<T, Bytes> writer, Function<Bytes, Optional<T>> reader) {
        return new Codec<>(name, values, writer, reader, value -> value, false);
    }

    public static <T> Codec<T> wire(
            String name, Arbitrary<T> values, BiConsumer<T, Encoder> writer, Decoder.Reader<T> reader) {
        Function<T, Bytes> encode = value -> {
            Encoder out = new Encoder();
            writer.accept(value, out);
            return out.toBytes();
        };
        return of(name, values, encode, input -> Decoder.decode(input, reader));
    }

    /** Bytes that are checked and not decoded. Only those that the keys have made may pass. */
    public static Codec<Bytes> proof(String name, List<Bytes> genuine, Predicate<Bytes> check) {
        Function<Bytes, Optional<Bytes>> reader = input -> {
            if (!check.test(input)) {
                return Optional.empty();
            }
            assertThat(input).as("the %s that passes", name).isIn(genuine);
            return Optional.of(input);
        };
        return partial(name, Arbitraries.of(genuine), bytes -> bytes, reader).authenticated();
    }

    public Codec<T> comparedBy(Function<T, ?> view) {
        return new Codec<>(name, values, writer, reader, view, isAuthenticated);
    }

    public Codec<T> authenticated() {
        return new Codec<>(name, values, writer, reader, identity, true);
    }

    /** Reads any input, and checks the law that holds for all: what is accepted is the one encoding of its value. */
    public Optional<Object> read(Bytes input) {
        return reader.apply(input).map(value -> {
            assertThat(writer.apply(value).unwrap())
                    .as("the encoding of the %s that was read", name)
                    .isEqualTo(input.unwrap());
            return identity.apply(value);
        });
    }

    public Arbitrary<Sample> samples() {
        return values.map(value -> new Sample(this, identity.apply(value), writer.apply(value)));
    }
}
