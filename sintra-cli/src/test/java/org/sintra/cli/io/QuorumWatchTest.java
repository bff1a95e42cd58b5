package org.sintra.cli.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class QuorumWatchTest {
    private static final Optional<String> QUORUM = Optional.empty();

    private final List<String> said = new ArrayList<>();
    private final QuorumWatch watch = new QuorumWatch(said::add);
    private Duration now = Duration.ZERO;

    @Test
    void shortWaitsGoUnmentioned() {
        pass(500, Optional.of("a, b"));
        pass(9000, QUORUM);
        pass(500, Optional.of("a, b"));
        pass(9000, QUORUM);
        assertThat(said).isEmpty();
    }

    @Test
    void aLongWaitIsReportedOnceForEachChangeAndAtItsEnd() {
        pass(60_000, Optional.of("a, b, c"));
        pass(60_000, Optional.of("a, b"));
        pass(60_000, QUORUM);
        assertThat(said)
                .containsExactly(
                        "no quorum; waiting for a, b, c",
                        "no quorum; waiting for a, b",
                        "a quorum is linked; the wait is over");
    }

    @Test
    void aReasonThatKeepsChangingIsReportedEveryFiveSeconds() {
        for (int i = 0; i < 600; i++) {
            pass(100, Optional.of("reason " + i));
        }
        assertThat(said).hasSize(12);
    }

    private void pass(int millis, Optional<String> missing) {
        for (int passed = 0; passed < millis; passed += 100) {
            watch.update(now, missing);
            now = now.plusMillis(100);
        }
    }
}
