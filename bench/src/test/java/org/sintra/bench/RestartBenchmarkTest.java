package org.sintra.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RestartBenchmarkTest {
    @Test
    void everyRestartReadsTheEndOfTheHistory() throws Exception {
        RestartBenchmark benchmark = new RestartBenchmark();
        benchmark.sent = 100;
        benchmark.makeHistory();
        try {
            for (int restart = 0; restart < 2; restart++) {
                assertThat(benchmark.restart().position()).isEqualTo(399);
                benchmark.stopParty();
            }
        } finally {
            benchmark.removeHistory();
        }
    }
}
