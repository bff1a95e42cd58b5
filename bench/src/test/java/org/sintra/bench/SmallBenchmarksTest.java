package org.sintra.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.wire.Bytes;

class SmallBenchmarksTest {
    @Test
    void eachAgreementEndsInOneOfTheProposals() throws Exception {
        AgreementBenchmark benchmark = new AgreementBenchmark();
        benchmark.durability = "memory";
        benchmark.start();
        try {
            benchmark.binary();
            benchmark.validated();

            assertThat(benchmark.array())
                    .isIn(IntStream.range(0, 4)
                            .mapToObj(party -> Bytes.wrap(Messages.of(party, 0, Messages.BYTES)))
                            .toList());
        } finally {
            benchmark.stop();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"vote", "batch"})
    void whatIsDecodedIsWhatWasEncoded(String kind) throws Exception {
        CodecBenchmark benchmark = new CodecBenchmark();
        benchmark.kind = kind;
        benchmark.prepare();

        assertThat(benchmark.decode()).isEqualTo(Map.entry(benchmark.encode(), benchmark.message));
    }
}
