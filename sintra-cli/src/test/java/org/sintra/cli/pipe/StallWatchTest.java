package org.sintra.cli.pipe;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StallWatchTest {
    private final List<String> said = new ArrayList<>();
    private final StallWatch watch = new StallWatch(said::add);

    @Test
    void progressAndIdlenessGoUnmentioned() {
        for (int second = 0; second < 100; second++) {
            watch.update(Duration.ofSeconds(second), Math.min(second / 5, 10), second < 50, false);
        }
        assertThat(said).isEmpty();
    }

    @Test
    void eachStallIsReportedOnceWithItsLikelyCause() {
        for (int second = 0; second < 100; second++) {
            watch.update(Duration.ofSeconds(second), second / 50, true, second >= 50);
        }
        assertThat(said)
                .satisfiesExactly(
                        first -> assertThat(first).contains("--id"),
                        second -> assertThat(second).contains("standard output is not being read"));
    }
}
