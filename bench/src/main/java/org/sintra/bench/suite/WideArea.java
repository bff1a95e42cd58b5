package org.sintra.bench.suite;

import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.sintra.cli.bench.DelayLine;
import org.sintra.cli.demo.SiteCluster;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.Client;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.KeyValueStore;
import org.sintra.testkit.internal.sites.Trial;

/** Sites against a flat channel in the experiment of the paper on Steward, in simulated time; and sites of real processes. */
final class WideArea {
    private static final int SERVERS = 16;
    private static final int CALLS = 40;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private WideArea() {}

    static void simulated() {
        for (int servers : List.of(4, SERVERS)) {
            report("sites", new Trial(servers, 2.5, 1, Duration.ofSeconds(3)), Trial::onSites);
            report("sites", new Trial(servers, 2.5, 300, Duration.ofSeconds(5)), Trial::onSites);
        }
        for (double megabits : List.of(10.0, 5.0, 2.5)) {
            for (int clients : List.of(1, 15, 300)) {
                if (megabits > 2.5 || clients == 15) {
                    report("sites", new Trial(SERVERS, megabits, clients, Duration.ofSeconds(3)), Trial::onSites);
                }
                report("flat", new Trial(SERVERS, megabits, clients, Duration.ofSeconds(30)), Trial::onAFlatChannel);
            }
        }
    }

    static void onProcesses(int warmUpSeconds) throws IOException, InterruptedException {

        try (DelayLine line = new DelayLine();
                SiteCluster cluster = new SiteCluster(PATIENCE)) {
            cluster.start(3, line::inFrontOf);
            byte[] put = Command.put(Bytes.utf8("key"), Bytes.wrap(new byte[200]))
                    .encode()
                    .unwrap();
            byte[] get = Command.get(Bytes.utf8("key")).encode().unwrap();
            try (Client leading = Client.open(cluster.clientFolder(0), KeyValueStore.ID);
                    Client other = Client.open(cluster.clientFolder(1), KeyValueStore.ID)) {
                for (Stopwatch warming = Stopwatch.createStarted();
                        warming.elapsed().toSeconds() < warmUpSeconds; ) {
                    leading.invoke(put, PATIENCE);
                    other.invoke(put, PATIENCE);
                }
                for (int delay : List.of(0, 50)) {
                    line.setDelay(Duration.ofMillis(delay));
                    time(delay + " ms apart, an update at the leading site", () -> leading.invoke(put, PATIENCE));
                    time(delay + " ms apart, an update at another site", () -> other.invoke(put, PATIENCE));
                    time(delay + " ms apart, a local read", () -> other.queryPossiblyStale(get, PATIENCE));
                }
            }
        }
    }

    private interface Call {
        byte[] make() throws InterruptedException;
    }

    private static void time(String what, Call call) throws InterruptedException {
        List<Double> millis = new ArrayList<>();
        while (millis.size() < CALLS) {
            long start = System.nanoTime();
            call.make();
            millis.add((System.nanoTime() - start) / 1e6);
        }
        Lab.report(
                "%s: median %s ms, 95th percentile %s ms",
                what,
                Refreshes.median(millis),
                Quantiles.percentiles().index(95).compute(millis));
    }

    private static void report(String system, Trial trial, Function<Trial, Trial.Figures> run) {
        Trial.Figures figures = run.apply(trial);
        Lab.report(
                "%s of %s, %s Mbit/s, %s clients: %s updates a second, %s ms, %s messages and %s bytes for each",
                system,
                trial.servers(),
                trial.megabits(),
                trial.clients(),
                figures.updatesPerSecond(),
                figures.meanMillis(),
                figures.messagesPerUpdate(),
                figures.bytesPerUpdate());
    }
}
