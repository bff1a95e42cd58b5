package org.sintra.testkit.codec;

import static net.jqwik.api.Combinators.combine;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.sintra.internal.wire.Bytes;

/** What every codec must do. Each try takes a value of each codec, and each read also checks {@link Codec#read}'s law. */
abstract class CodecLaws {
    private final Supplier<List<Codec<?>>> codecs;

    CodecLaws(Supplier<List<Codec<?>>> codecs) {
        this.codecs = codecs;
    }

    @Provide
    Arbitrary<List<Sample>> samples() {
        return combine(codecs.get().stream().map(Codec::samples).toList()).as(samples -> samples);
    }

    @Example
    void whatAnEarlierVersionWroteIsReadAlike() throws IOException {
        List<Codec<?>> all = codecs.get();
        StoredSamples stored = new StoredSamples(getClass().getSimpleName());
        if (Boolean.getBoolean("samples.add")) {
            for (Codec<?> codec : all) {
                stored.add(codec);
            }
        }
        stored.check(all);
    }

    @Property(seed = "1")
    void aValueSurvivesTheRoundTrip(@ForAll("samples") List<Sample> samples) {
        for (Sample sample : samples) {
            assertThat(sample.codec().read(sample.encoding())).as("%s", sample).contains(sample.value());
        }
    }

    @Property(seed = "2")
    void anInputThatIsCutAnywhereIsRefused(@ForAll("samples") List<Sample> samples) {
        for (Sample sample : samples) {
            int size = sample.encoding().size();
            for (int at = 0; at < size; at++) {
                assertThat(sample.codec().read(splice(sample, at, size)))
                        .as("%s cut at %s", sample, at)
                        .isEmpty();
            }
        }
    }

    @Property(seed = "3")
    void anExtendedInputIsRefused(@ForAll("samples") List<Sample> samples, @ForAll byte extra) {
        for (Sample sample : samples) {
            int size = sample.encoding().size();
            assertThat(sample.codec().read(splice(sample, size, size, extra)))
                    .as("%s", sample)
                    .isEmpty();
            assertThat(sample.codec()
                            .read(splice(sample, 0, 0, sample.encoding().unwrap())))
                    .as("%s twice", sample)
                    .isEmpty();
        }
    }

    @Property(seed = "4")
    void aChangeAnywhereIsRefusedOrReadAsAnotherValue(
            @ForAll("samples") List<Sample> samples, @ForAll @IntRange(min = 1, max = 255) int mask) {
        for (Sample sample : samples) {
            byte[] bytes = sample.encoding().unwrap();
            for (int at = 0; at < bytes.length; at++) {
                checkChange(sample, at, (byte) (bytes[at] ^ mask));
                checkChange(sample, at);
                // Where a number ends, this pads it.
                checkChange(sample, at, (byte) (bytes[at] | 0x80), (byte) 0);
            }
        }
    }

    private static void checkChange(Sample sample, int at, byte... replacement) {
        sample.codec().read(splice(sample, at, at + 1, replacement)).ifPresent(value -> {
            assertThat(sample.codec().isAuthenticated())
                    .as("%s passes when changed at %s", sample, at)
                    .isFalse();
            assertThat(value).as("%s changed at %s", sample, at).isNotEqualTo(sample.value());
        });
    }

    private static Bytes splice(Sample sample, int from, int to, byte... replacement) {
        byte[] bytes = sample.encoding().unwrap();
        return Bytes.wrap(ByteBuffer.allocate(bytes.length - (to - from) + replacement.length)
                .put(bytes, 0, from)
                .put(replacement)
                .put(bytes, to, bytes.length - to)
                .array());
    }
}
