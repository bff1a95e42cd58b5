package org.sintra.cli.demo;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Limits;
import org.sintra.service.internal.site.Atlas;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments of {@code sintra demo}. */
@Command(
        name = "demo",
        description = {
            "Runs a group on this machine, kills one of its parties and restarts it.",
            "Prints the delivered sequence, and exits with 0 only if all parties hold it and nothing is missing."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DemoCommand implements Callable<Integer> {
    /** Long enough for every party's JVM to start on a busy machine, one after the other. */
    private static final Duration PATIENCE_PER_PARTY = Duration.ofSeconds(15);

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--parties",
            paramLabel = "N",
            defaultValue = "4",
            description = "How many processes to start (default: ${DEFAULT-VALUE}).")
    private int parties;

    @Option(
            names = "--sites",
            paramLabel = "N",
            description = "Run so many sites of four servers, and kill the leading site and one server of each other.")
    private @Nullable Integer sites;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A file whose lines the parties send in turn.")
    private @Nullable Path file;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (sites != null) {
            runSites(sites);
            return ExitCode.OK;
        }
        long fewest = Quorums.fewestParties(1);
        if (parties < fewest || parties > Limits.MAX_PARTIES) {
            String reason = parties < fewest
                    ? "it takes at least " + fewest + " parties to survive the loss of one (n > 3t)"
                    : "a group has at most " + Limits.MAX_PARTIES + " parties";
            throw new ParameterException(spec.commandLine(), "--parties " + parties + " cannot work: " + reason);
        }
        Script script = file == null ? Script.sample(parties) : Script.read(file, parties);
        try (Stage stage = new Stage(DemoCommand::pipeCommand, PATIENCE_PER_PARTY.multipliedBy(parties))) {
            Runtime.getRuntime().addShutdownHook(new Thread(stage::close, "sintra-stop"));
            new Demo(stage, LineWriter.toStandardOutput(), StandardError::say).run(script);
        }
        return ExitCode.OK;
    }

    private void runSites(int count) throws IOException, InterruptedException {
        if (count < 3 || count > Atlas.MAX_SITES) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--sites " + count + " cannot work: it takes 3 to " + Atlas.MAX_SITES
                            + " sites to survive the loss of one");
        }
        if (file != null || spec.commandLine().getParseResult().hasMatchedOption("--parties")) {
            throw new ParameterException(spec.commandLine(), "--sites goes with neither --parties nor a file");
        }
        Duration patience = PATIENCE_PER_PARTY.multipliedBy((long) count * SiteCluster.SERVERS);
        try (SiteCluster cluster = new SiteCluster(patience)) {
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close, "sintra-stop"));
            new SitesDemo(cluster, patience, StandardError::say).run(count, LineWriter.toStandardOutput());
        }
    }

    private static List<String> pipeCommand(Path folder) {
        return ImmutableList.<String>builder()
                .addAll(Jvms.sintra())
                .add("pipe", "--parent=" + ProcessHandle.current().pid(), folder.toString())
                .build();
    }
}
