package org.sintra.testkit.internal.speed;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.testkit.internal.adversary.Misbehaviour;

class SpeedRunTest {
    private static final Load LIGHT = new Load(32, 100, Duration.ofSeconds(1), 12.5e6);

    @Test
    void aLoneMessageTakesFourDelaysOrThreeFromTheLeader() {
        Speed speed = SpeedRun.measure(
                4, Optional.empty(), new Load(32, 1, Duration.ofSeconds(1), Double.POSITIVE_INFINITY), 0);

        assertThat(speed.meanLatencyMillis()).isBetween(30.0, 40.0);
        // Three parties check the batch, and all four check two echoes and two votes.
        assertThat(speed.checksPerMessage()).isEqualTo(3 + 2 * 4 * 2);
    }

    @Test
    void aLineCarriesNoMoreThanItsRate() {
        Speed speed = SpeedRun.measure(4, Optional.empty(), new Load(1000, 100, Duration.ofSeconds(1), 150_000), 0);

        // Each of the three that count can send 50 a second to its three peers.
        assertThat(speed.messagesPerSecond()).isBetween(75.0, 150.0);
    }

    @ParameterizedTest
    @EnumSource(names = {"SILENCE", "DAWDLING", "WITHHELD_DATA", "SELECTIVE_SENDING"})
    void theWaysThatCostMostDoNotTripleTheLatency(Misbehaviour way) {
        double normal = SpeedRun.measure(4, Optional.empty(), LIGHT, 1).meanLatencyMillis();

        assertThat(SpeedRun.measure(4, Optional.of(way), LIGHT, 1).meanLatencyMillis())
                .isStrictlyBetween(normal, 3 * normal);
    }

    @Test
    void aPeerThatFetchesWithoutEndDoesNotFillTheLines() {
        Load load = new Load(1024, 500, Duration.ofSeconds(2), 12.5e6);
        double normal = SpeedRun.measure(4, Optional.empty(), load, 0).meanLatencyMillis();

        assertThat(SpeedRun.measure(4, Optional.of(Misbehaviour.FALSE_REPORTS), load, 0)
                        .meanLatencyMillis())
                .isLessThan(2 * normal);
    }

    @Test
    void aPeerThatFeedsOnlyTheLeaderLeavesMostOfTheThroughput() {
        Load full = new Load(16 << 10, 0, Duration.ofSeconds(2), 12.5e6);
        double normal = SpeedRun.measure(4, Optional.empty(), full, 0).messagesPerSecond();

        assertThat(SpeedRun.measure(4, Optional.of(Misbehaviour.WITHHELD_DATA), full, 1)
                        .messagesPerSecond())
                .isGreaterThan(0.7 * normal);
    }
}
