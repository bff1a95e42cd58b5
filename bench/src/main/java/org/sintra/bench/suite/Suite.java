package org.sintra.bench.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.bench.Contender;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of the suite. */
@Command(
        name = "suite",
        mixinStandardHelpOptions = true,
        description = "Measures groups of processes, and prints the figures with their ratios.")
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli sets the fields.
public final class Suite implements Callable<Integer> {
    enum Part {
        CLIENTS,
        JGROUPS,
        VARIANTS,
        FAULTS,
        MEMORY,
        DELAYS,
        SCALING,
        SIMULATED,
        REFRESH,
        SIGNING,
        COSIGN,
        STEWARD,
        SITES
    }

    @Parameters(arity = "1..*", paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Part> parts;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "For a group of four; more for a larger one (default: ${DEFAULT-VALUE}).")
    private int warmUpSeconds = 60;

    @Option(
            names = "--seconds",
            paramLabel = "SECONDS",
            description = "How long each trial is measured (default: ${DEFAULT-VALUE}).")
    private int seconds = 8;

    @Option(names = "--plots", paramLabel = "DIR", description = "Where the plots go (default: the present folder).")
    private Path plots = Path.of("");

    @Option(
            names = "--peer",
            paramLabel = "CLASS",
            description = "A Contender on the class path, to run in turns with the clients.")
    private @Nullable Class<?> peer;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException, ReflectiveOperationException {
        Lab lab = new Lab(warmUpSeconds, seconds);
        Optional<Contender> other = peer == null
                ? Optional.empty()
                : Optional.of(peer.asSubclass(Contender.class).getConstructor().newInstance());
        for (Part part : parts) {
            switch (part) {
                case CLIENTS -> new Comparisons(lab).clients(other);
                case JGROUPS -> new Comparisons(lab).jgroups();
                case VARIANTS -> new Comparisons(lab).variants();
                case FAULTS -> new Studies(lab).faults(new Plots(plots));
                case MEMORY -> new Studies(lab).memory();
                case DELAYS -> new Studies(lab).delays();
                case SCALING -> new Studies(lab).scaling();
                case SIMULATED -> Simulated.run();
                case REFRESH -> Refreshes.run();
                case SIGNING -> Signatures.run();
                case COSIGN -> Cosigning.run();
                case STEWARD -> WideArea.simulated();
                case SITES -> WideArea.onProcesses(warmUpSeconds);
            }
        }
        return ExitCode.OK;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Suite())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }
}
