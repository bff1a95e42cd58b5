package org.sintra.cli.cosign;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.StandardError;
import org.sintra.cosign.Roster;
import org.sintra.cosign.StatementCheck;
import org.sintra.cosign.Witness;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra cosign witness}: runs one witness. */
@Command(
        name = "witness",
        description = "Runs a witness until it is stopped. Any witness of the roster may ask it to sign.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class WitnessCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "ROSTER", description = "The roster file.")
    private Path roster;

    @Parameters(index = "1", paramLabel = "FOLDER", description = "The witness's folder.")
    private Path folder;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "What it binds (default: its address in the roster).")
    private @Nullable String listen;

    @Mixin
    private CheckOption check;

    @Override
    public Integer call() throws IOException {
        try (Witness witness = open(check.get())) {
            StandardError.say(witness.roster().witnessName(witness.index()) + " is ready, as one of "
                    + witness.roster().size() + " witnesses");
            throw new IOException(witness.whenStopped().join());
        }
    }

    private Witness open(StatementCheck rule) throws IOException {
        try {
            return listen == null
                    ? Witness.open(Roster.read(roster), folder, rule)
                    : Witness.open(Roster.read(roster), folder, listen, rule);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
