package org.sintra.bench.suite;

import com.google.common.primitives.Doubles;
import java.awt.Color;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.markers.SeriesMarkers;
import org.sintra.cli.bench.Figures;

/** Draws figures as PNG files in a folder. */
record Plots(Path folder) {
    void latencyAgainstThroughput(List<Figures> trials) throws IOException {
        XYChart chart = chart("Four parties, 32 bytes, synced", "Messages a second", "Latency (ms)");
        double[] rates = trials.stream().mapToDouble(Figures::messagesPerSecond).toArray();
        chart.addSeries(
                "median",
                rates,
                trials.stream().mapToDouble(each -> each.latencyMillis().p50()).toArray());
        chart.addSeries(
                "99%",
                rates,
                trials.stream().mapToDouble(each -> each.latencyMillis().p99()).toArray());
        save(chart, "latency.png");
    }

    void deliveriesThroughFaults(List<Figures> trials) throws IOException {
        XYChart chart = chart(
                "One of four parties fails, at a steady load", "Seconds since the fault", "Deliveries in each 100 ms");
        for (Figures trial : trials) {
            List<Long> deliveries = trial.timeline().deliveries();
            double[] times = IntStream.range(0, deliveries.size())
                    .mapToDouble(step -> step * trial.timeline().stepMillis() / 1e3
                            - trial.load().leadInSeconds())
                    .toArray();
            chart.addSeries(trial.load().fault().toString(), times, Doubles.toArray(deliveries))
                    .setMarker(SeriesMarkers.NONE);
        }
        save(chart, "faults.png");
    }

    private static XYChart chart(String title, String across, String up) {
        XYChart chart = new XYChartBuilder()
                .width(720)
                .height(360)
                .title(title)
                .xAxisTitle(across)
                .yAxisTitle(up)
                .build();
        chart.getStyler()
                .setYAxisMin(0.0)
                .setXAxisDecimalPattern("#,##0")
                .setLocale(Locale.ROOT)
                .setChartBackgroundColor(Color.WHITE);
        return chart;
    }

    private void save(XYChart chart, String name) throws IOException {
        try (OutputStream out = Files.newOutputStream(
                Files.createDirectories(folder.toAbsolutePath()).resolve(name))) {
            BitmapEncoder.saveBitmap(chart, out, BitmapEncoder.BitmapFormat.PNG);
        }
    }
}
