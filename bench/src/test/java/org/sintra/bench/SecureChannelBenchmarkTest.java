package org.sintra.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SecureChannelBenchmarkTest {
    @Test
    void everyPartyDeliversAsManyMessagesAsAnInvocationCounts() throws Exception {
        SecureChannelBenchmark benchmark = new SecureChannelBenchmark();
        benchmark.channel = "secure";
        benchmark.bytes = 40;
        benchmark.inFlight = 5000;
        benchmark.start();
        try {
            assertThat(benchmark.order())
                    .extracting(transcript ->
                            IntStream.range(0, 4).mapToLong(transcript::countOf).sum())
                    .hasSize(4)
                    .containsOnly((long) SecureChannelBenchmark.MESSAGES_PER_INVOCATION);
        } finally {
            benchmark.stop();
        }
    }
}
