package org.sintra.cli.simulate;

import com.google.common.primitives.Booleans;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.testkit.internal.cosign.CosignRun;
import org.sintra.testkit.internal.epoch.EpochRun;
import org.sintra.testkit.internal.epoch.Feat;
import org.sintra.testkit.internal.run.Campaign;
import org.sintra.testkit.internal.run.Simulation;
import org.sintra.testkit.internal.run.Tale;
import org.sintra.testkit.internal.sites.SitesRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code sintra simulate}: runs whole groups under hostile schedules and Byzantine parties, each from one seed. */
@Command(
        name = "simulate",
        description = {
            "Tests the protocols against hostile networks and Byzantine parties.",
            "Each seed stands for one run, the same on every machine. Stops at the first that breaks a guarantee."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SimulateCommand implements Callable<Integer> {
    private static final long DEFAULT_SEEDS = 100;

    @Spec
    private CommandSpec spec;

    @Option(names = "--seed", paramLabel = "S", description = "The first seed (default: 0).")
    private @Nullable Long firstSeed;

    @Option(
            names = "--seeds",
            paramLabel = "N",
            description = "How many seeds to run (default: 1 with --seed or --trace, else 100).")
    private @Nullable Long seeds;

    @Option(names = "--trace", description = "Print every packet, output and fault.")
    private boolean traces;

    @Option(
            names = "--epochs",
            description = "Run groups through refreshes and changes of membership, with dealers that cheat.")
    private boolean runsEpochs;

    @Option(names = "--cosign", description = "Collect signatures from witnesses that fail and cheat.")
    private boolean runsCosign;

    @Option(names = "--sites", description = "Run services across several sites, through partitions.")
    private boolean runsSites;

    @Override
    public Integer call() throws IOException, InterruptedException {
        long count = seeds != null ? seeds : firstSeed != null || traces ? 1 : DEFAULT_SEEDS;
        if (count < 1) {
            throw new ParameterException(spec.commandLine(), "--seeds must be at least 1, not " + count);
        }
        long first = Objects.requireNonNullElse(firstSeed, 0L);
        LineWriter out = LineWriter.toStandardOutput();
        if (Booleans.countTrue(runsEpochs, runsCosign, runsSites) > 1) {
            throw new ParameterException(spec.commandLine(), "give only one of --epochs, --cosign and --sites");
        }
        Iterator<Long> numbers =
                LongStream.range(0, count).map(offset -> first + offset).iterator();
        if (runsEpochs) {
            tell(numbers, count, EpochRun::run, new TaleReport("--epochs", List.of(Feat.values())), out);
        } else if (runsCosign) {
            tell(numbers, count, CosignRun::run, new TaleReport("--cosign", CosignRun.feats()), out);
        } else if (runsSites) {
            tell(numbers, count, SitesRun::run, new TaleReport("--sites", SitesRun.feats()), out);
        } else {
            Report report = new Report();
            run(Campaign.seeds(first, count), count, Simulation::run, report::add, out);
            report.finish(out);
        }
        return ExitCode.OK;
    }

    private void tell(
            Iterator<Long> numbers,
            long count,
            BiFunction<Long, @Nullable Consumer<String>, Tale> simulation,
            TaleReport report,
            LineWriter out)
            throws IOException, InterruptedException {
        run(numbers, count, simulation, report::add, out);
        report.finish(out);
    }

    private <P, O> void run(
            Iterator<P> plans,
            long count,
            BiFunction<P, @Nullable Consumer<String>, O> simulation,
            Predicate<O> report,
            LineWriter out)
            throws IOException, InterruptedException {
        if (!traces) {
            ProgressBar progress = new ProgressBar(System.err, StandardError.isTerminal(), count);
            Campaign.run(plans, plan -> simulation.apply(plan, null), outcome -> {
                progress.advance();
                return report.test(outcome);
            });
            progress.end();
            return;
        }
        boolean goesOn = true;
        while (goesOn && plans.hasNext() && out.isRead()) {
            List<String> lines = new ArrayList<>();
            goesOn = report.test(simulation.apply(plans.next(), lines::add));
            for (String line : lines) {
                out.write(line);
            }
        }
    }
}
