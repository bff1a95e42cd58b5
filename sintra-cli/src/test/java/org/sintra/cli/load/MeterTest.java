package org.sintra.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MeterTest {
    private static final long MILLISECOND = 1_000_000;
    private static final Load LOAD = new Load(1, 32, 1, 0, Mishap.NONE, 0, 1, 2);

    private final Meter meter = new Meter(LOAD, 0);

    @Test
    void onlyDeliveriesWithinTheMeasuredTimeCount() {
        Stream.of(999, 1000, 2999, 3000).forEach(at -> deliver(at, at));

        assertThat(meter.finish().count(LOAD)).isEqualTo(2);
    }

    @Test
    void latencyRunsFromWhenAMessageWasDueEvenPastTheEnd() {
        deliver(2900, 9900);

        assertThat(meter.finish().histogram().getMaxValue() / MILLISECOND).isBetween(7000L, 7007L);
    }

    @Test
    void aSilenceAtEitherEndIsAGap() {
        deliver(1700, 1700);
        deliver(1800, 1800);

        assertThat(meter.finish().longestGapNanos()).isEqualTo(1200 * MILLISECOND);
        assertThat(new Meter(LOAD, 0).finish().longestGapNanos()).isEqualTo(2000 * MILLISECOND);
    }

    private void deliver(long dueMillis, long atMillis) {
        meter.add(atMillis * MILLISECOND, new Stamp(0, 1, dueMillis * MILLISECOND, 0), true);
    }
}
