package org.sintra.cli.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** {@link Figures} for people. */
public final class Table {
    private Table() {}

    static List<String> lines(Figures figures) {
        Figures.Percentiles latency = figures.latencyMillis();
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("throughput", number(figures.messagesPerSecond()) + " messages/s");
        rows.put("latency, median", number(latency.p50()) + " ms");
        rows.put("latency, 90%", number(latency.p90()) + " ms");
        rows.put("latency, 99%", number(latency.p99()) + " ms");
        rows.put("latency, 99.9%", number(latency.p999()) + " ms");
        rows.put("latency, longest", number(latency.max()) + " ms");
        rows.put("longest gap", number(figures.longestGapMillis()) + " ms");
        rows.put("CPU, all parties", number(figures.partyCpuMicrosPerMessage()) + " microseconds/message");
        if (figures.setup().clients() > 0) {
            rows.put("CPU, all clients", number(figures.clientCpuMicrosPerMessage()) + " microseconds/message");
        }
        Optional.ofNullable(figures.loopbackBytesPerMessage())
                .ifPresent(bytes -> rows.put("all on loopback", number(bytes) + " bytes/message"));
        rows.put("heap at rest", number(figures.liveHeapMegabytes()) + " MB a party");
        Optional.ofNullable(figures.residentMegabytes())
                .ifPresent(size -> rows.put("resident at most", number(size) + " MB a party"));
        rows.put("ready after", number(figures.readySeconds()) + " s");
        return rows.entrySet().stream()
                .map(row -> "%-20s%s".formatted(row.getKey(), row.getValue()))
                .toList();
    }

    /** To three digits, which is more than a second run would repeat. */
    public static String number(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
        return String.format(
                Locale.ROOT, "%,." + Math.max(0, rounded.stripTrailingZeros().scale()) + "f", rounded);
    }
}
