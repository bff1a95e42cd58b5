package org.sintra.bench.suite;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;
import org.sintra.cosign.LocalWitnesses;
import org.sintra.testkit.internal.cosign.Conduct;
import org.sintra.testkit.internal.cosign.CosignRun;
import org.sintra.testkit.internal.cosign.Setting;

/** How long a collection takes: over TCP, and in simulated time on the network of the BLS CoSi report. */
final class Cosigning {
    private static final int ROUNDS = 9;

    private Cosigning() {}

    static void run() throws InterruptedException, ExecutionException {
        for (int down : List.of(0, 20)) {
            overTcp(down);
        }
        double calm = Refreshes.median(simulated(0, Conduct.DOWN));
        Lab.report("1,000 simulated witnesses, 8 MB: %s s", calm);
        for (Conduct failure : List.of(Conduct.DOWN, Conduct.SILENT, Conduct.STALLS, Conduct.FORGES, Conduct.THINS)) {
            for (int failed : List.of(100, 200)) {
                List<Double> seconds = simulated(failed, failure);
                Lab.report(
                        "  %s %s: median ratio %s, at worst %s",
                        failed, failure, Refreshes.median(seconds) / calm, Collections.max(seconds) / calm);
            }
        }
    }

    private static void overTcp(int down) throws InterruptedException, ExecutionException {
        try (LocalWitnesses local = LocalWitnesses.start(100, index -> (collector, statement) -> true)) {
            new Random(down)
                    .ints(1, 100)
                    .distinct()
                    .limit(down)
                    .forEach(index -> local.witness(index).close());
            List<Double> seconds = new ArrayList<>();
            while (seconds.size() < ROUNDS) {
                long start = System.nanoTime();
                local.witness(0).collect(new byte[1_000_000], Duration.ofMinutes(1));
                seconds.add((System.nanoTime() - start) / 1e9);
            }
            Lab.report(
                    "100 witnesses over TCP, 1 MB, %s down: first %s s, median %s s",
                    down, seconds.get(0), Refreshes.median(seconds));
        } catch (TimeoutException e) {
            throw new ExecutionException(e);
        }
    }

    private static List<Double> simulated(int failed, Conduct failure) {
        return LongStream.range(0, ROUNDS)
                .mapToObj(seed -> {
                    CosignRun.Result result = CosignRun.run(Setting.even(seed, 1000, failed, failure, 8_000_000), null);
                    if (result.violation().isPresent()) {
                        throw result.violation().get();
                    }
                    return result.micros() / 1e6;
                })
                .toList();
    }
}
