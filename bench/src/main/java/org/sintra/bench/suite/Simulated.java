package org.sintra.bench.suite;

import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.speed.Load;
import org.sintra.testkit.internal.speed.Speed;
import org.sintra.testkit.internal.speed.SpeedRun;

/** The figures in simulated time, which are the same on every machine. */
final class Simulated {
    /** 100 Mbit/s. */
    private static final double UPLINK = 12.5e6;

    private static final Load FULL = new Load(16 << 10, 0, Duration.ofSeconds(2), UPLINK);
    private static final Load MODERATE = new Load(Lab.LARGE, 500, Duration.ofSeconds(2), UPLINK);
    /** The seeds pick among the variants of each way. A run at full load takes several times as long. */
    private static final int FULL_SEEDS = 3;

    private static final int MODERATE_SEEDS = 8;
    private static final int RATE_OF_A_GROUP = 20_000;

    private Simulated() {}

    static void run() {
        Speed full = SpeedRun.measure(4, Optional.empty(), FULL, 0);
        Speed moderate = SpeedRun.measure(4, Optional.empty(), MODERATE, 0);
        Lab.report(
                "no fault: %s messages a second, mean latency %s ms",
                full.messagesPerSecond(), moderate.meanLatencyMillis());
        for (Misbehaviour way : SpeedRun.ways()) {
            Lab.report(
                    "%s, at worst: throughput ratio %s, latency ratio %s",
                    way,
                    overSeeds(FULL_SEEDS, way, FULL, Speed::messagesPerSecond).getMin() / full.messagesPerSecond(),
                    overSeeds(MODERATE_SEEDS, way, MODERATE, Speed::meanLatencyMillis)
                                    .getMax()
                            / moderate.meanLatencyMillis());
        }
        for (int parties : List.of(4, 7, 10, 16, 31, 64)) {
            Load load = new Load(
                    Lab.SMALL, (double) RATE_OF_A_GROUP / parties, Duration.ofMillis(300), Double.POSITIVE_INFINITY);
            Speed speed = SpeedRun.measure(parties, Optional.empty(), load, 0);
            Lab.report(
                    "n = %s: %s bytes and %s signature checks for each message",
                    parties, speed.bytesPerMessage(), speed.checksPerMessage());
        }
    }

    private static DoubleSummaryStatistics overSeeds(
            int seeds, Misbehaviour way, Load load, ToDoubleFunction<Speed> figure) {
        return LongStream.range(0, seeds)
                .parallel()
                .mapToObj(seed -> SpeedRun.measure(4, Optional.of(way), load, seed))
                .mapToDouble(figure)
                .summaryStatistics();
    }
}
