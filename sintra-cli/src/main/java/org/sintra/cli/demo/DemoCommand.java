package org.sintra.cli.demo;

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

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A file whose lines the parties send in turn.")
    private @Nullable Path file;

    @Override
    public Integer call() throws IOException, InterruptedException {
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

    /** This very jar, in a JVM that starts quickly and shares the machine with many others. */
    private static List<String> pipeCommand(Path folder) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                "-jar",
                System.getProperty("java.class.path"),
                "pipe",
                "--parent=" + ProcessHandle.current().pid(),
                folder.toString());
    }
}
