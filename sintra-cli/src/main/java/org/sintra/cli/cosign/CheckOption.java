package org.sintra.cli.cosign;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.sintra.cosign.StatementCheck;
import org.sintra.internal.keys.Problems;
import picocli.CommandLine.Option;

/** What a witness that the command runs will sign. */
final class CheckOption {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    @Option(
            names = "--check",
            paramLabel = "PROGRAM",
            description =
                    "Gets each statement on standard input, and the collector's name in SINTRA_COLLECTOR. Exit status 0 means sign (default: sign everything).")
    private @Nullable Path program;

    StatementCheck get() throws IOException {
        Path chosen = program;
        if (chosen == null) {
            return (collector, statement) -> true;
        }
        if (!Files.isRegularFile(chosen) || !Files.isExecutable(chosen)) {
            throw Problems.at(chosen, "this is not the path of a program that can be run");
        }
        return (collector, statement) -> run(chosen.toAbsolutePath(), collector, statement);
    }

    /** The statement goes through a file, so that a program that never reads it cannot hold the witness up. */
    private static boolean run(Path program, String collector, byte[] statement)
            throws IOException, InterruptedException, TimeoutException {
        Path input = Files.createTempFile("sintra-statement", null);
        try {
            ProcessBuilder builder = new ProcessBuilder(program.toString())
                    .redirectInput(Files.write(input, statement).toFile())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().put("SINTRA_COLLECTOR", collector);
            Process process = builder.start();
            try {
                if (!process.waitFor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                    throw new TimeoutException("the program has run for " + TIME_LIMIT.toSeconds() + " s");
                }
                return process.exitValue() == 0;
            } finally {
                process.destroyForcibly();
            }
        } finally {
            Files.deleteIfExists(input);
        }
    }
}
