package org.sintra.cli.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.load.Load;
import org.sintra.cli.load.Reading;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Testimony;
import org.sintra.cli.load.Trial;

/**
 * The result of a trial. The names of the fields are those of {@code sintra bench --json}.
 *
 * @param messagesPerSecond delivered by the slowest healthy party, or answered to the clients
 * @param longestGapMillis the longest that a healthy party, or all the clients, went without a delivery
 * @param partyCpuMicrosPerMessage of all healthy parties together
 * @param loopbackBytesPerMessage absent where the system does not tell
 * @param liveHeapMegabytes of the healthy party that has the most, after a collection at the end
 * @param residentMegabytes likewise at its peak, on and off the heap; absent where the system does not tell
 * @param readySeconds from the start of the processes until each sender has had its first message delivered
 */
public record Figures(
        Setup setup,
        Load load,
        double messagesPerSecond,
        Percentiles latencyMillis,
        double longestGapMillis,
        double partyCpuMicrosPerMessage,
        double clientCpuMicrosPerMessage,
        @Nullable Double loopbackBytesPerMessage,
        double liveHeapMegabytes,
        @Nullable Double residentMegabytes,
        double readySeconds,
        Timeline timeline) {
    private static final MathContext PRECISION = new MathContext(4);

    public record Percentiles(double p50, double p90, double p99, double p999, double max) {
        static Percentiles of(Histogram nanos) {
            DoubleUnaryOperator millis = percentile -> rounded(nanos.getValueAtPercentile(percentile) / 1e6);
            return new Percentiles(
                    millis.applyAsDouble(50),
                    millis.applyAsDouble(90),
                    millis.applyAsDouble(99),
                    millis.applyAsDouble(99.9),
                    millis.applyAsDouble(100));
        }
    }

    /** The deliveries in each step, from the start of the lead-in. */
    public record Timeline(long stepMillis, List<Long> deliveries) {}

    static Figures of(Trial trial, Map<Integer, Testimony> testimonies, Usage used, Duration untilReady)
            throws IOException {
        Setup setup = trial.setup();
        Load load = trial.load();
        Collection<Testimony> parties =
                Maps.filterKeys(testimonies, index -> index < setup.parties()).values();
        List<Reading> readings = (setup.clients() > 0
                        ? List.of(requireNonNull(testimonies.get(setup.parties())))
                        : parties)
                .stream().map(Testimony::reading).toList();
        Reading slowest = Collections.min(readings, Comparator.comparingLong(reading -> reading.count(load)));
        double count = (double) slowest.count(load);
        if (count == 0) {
            throw new IOException("no message was delivered in the %s s that were measured; give more --seconds"
                    .formatted(load.seconds()));
        }
        Histogram latencies = new Histogram(slowest.histogram().getNumberOfSignificantValueDigits());
        readings.forEach(reading -> latencies.add(reading.histogram()));
        // Through the delay line, each byte crosses the interface twice.
        double bytes = used.loopbackBytes() / (setup.hasDelayLine() ? 2.0 : 1.0);
        long resident = most(parties, Testimony::residentBytes);
        return new Figures(
                setup,
                load,
                rounded(count / load.seconds()),
                Percentiles.of(latencies),
                rounded(most(readings, Reading::longestGapNanos) / 1e6),
                rounded(used.parties().toNanos() / 1e3 / count),
                rounded(used.clients().toNanos() / 1e3 / count),
                bytes == 0 ? null : rounded(bytes / count),
                rounded(most(parties, Testimony::liveHeapBytes) / 1e6),
                resident == 0 ? null : rounded(resident / 1e6),
                rounded(untilReady.toMillis() / 1e3),
                new Timeline(Reading.STEP.toMillis(), slowest.timeline()));
    }

    private static <T> long most(Collection<T> items, ToLongFunction<T> measure) {
        return items.stream().mapToLong(measure).max().orElseThrow();
    }

    private static double rounded(double value) {
        return BigDecimal.valueOf(value).round(PRECISION).doubleValue();
    }
}
