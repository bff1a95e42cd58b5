package org.sintra.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.runner.BenchmarkList;

class ChannelBenchmarkTest {
    private final Transcript first = new Transcript(2, Messages.BYTES);
    private final Transcript second = new Transcript(2, Messages.BYTES);

    @ParameterizedTest
    @CsvSource({"atomic, memory", "secure, sync", "consistent, sync"})
    void everyPartyDeliversAsManyMessagesAsAnInvocationCounts(String channel, String durability) throws Exception {
        ChannelBenchmark benchmark = new ChannelBenchmark();
        benchmark.channel = channel;
        benchmark.bytes = 40;
        benchmark.inFlight = 5000;
        benchmark.durability = durability;
        benchmark.start();
        try {
            assertThat(benchmark.deliver())
                    .extracting(transcript ->
                            IntStream.range(0, 4).mapToLong(transcript::countOf).sum())
                    .hasSize(4)
                    .containsOnly((long) ChannelBenchmark.MESSAGES_PER_INVOCATION);
        } finally {
            benchmark.stop();
        }
    }

    @Test
    void jmhFindsTheBenchmark() {
        assertThat(getClass().getResourceAsStream(BenchmarkList.BENCHMARK_LIST))
                .asString(UTF_8)
                .contains(ChannelBenchmark.class.getName());
    }

    @Test
    void differentOrdersFailIt() {
        first.add(0, Messages.of(0, 0, Messages.BYTES));
        first.add(1, Messages.of(1, 0, Messages.BYTES));
        second.add(1, Messages.of(1, 0, Messages.BYTES));
        second.add(0, Messages.of(0, 0, Messages.BYTES));

        assertThatThrownBy(() -> Transcript.compare(List.of(first, second)))
                .hasMessage("parties 0 and 1 delivered different sequences, after 0 messages");
    }

    @Test
    void aLostRepeatedOrChangedMessageFailsIt() {
        byte[] changed = Messages.of(1, 0, Messages.BYTES);
        changed[Messages.BYTES - 1]++;
        first.add(0, Messages.of(0, 0, Messages.BYTES));

        assertThatThrownBy(() -> second.add(0, Messages.of(0, 1, Messages.BYTES)))
                .hasMessageStartingWith("message 0 of party 0");
        assertThatThrownBy(() -> first.add(0, Messages.of(0, 0, Messages.BYTES)))
                .hasMessageStartingWith("message 1 of party 0");
        assertThatThrownBy(() -> first.add(1, changed)).hasMessageStartingWith("message 0 of party 1");
    }
}
