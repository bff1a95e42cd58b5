package org.sintra.cli.cosign;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sintra.cli.io.StandardError;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.bls.Libraries;
import org.sintra.cosign.internal.files.WitnessFolder;
import org.sintra.cosign.internal.roster.Member;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra cosign keygen}: makes a witness's key, on its own host. */
@Command(
        name = "keygen",
        description = {
            "Makes a witness's folder, with a new key.",
            "Hand the folder's witness.toml, which is public, to whoever assembles the roster."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KeygenCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "The witness's name.")
    private String name;

    @Option(names = "--address", required = true, paramLabel = "HOST:PORT", description = "Where the others reach it.")
    private String address;

    @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "The folder to write.")
    private Path out;

    @Override
    public Integer call() throws IOException {
        PartySpec witness;
        try {
            witness = PartySpec.parse(name, address, Optional.empty());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        byte[] seed = new byte[BlsSecret.BYTES];
        new SecureRandom().nextBytes(seed);
        BlsSecret secret = BlsSecret.derive(seed);
        WitnessFolder.write(out, Member.of(Libraries.fastest(), witness.name(), witness.address(), secret), secret);
        StandardError.say("wrote " + Printable.of(out.toString()) + "; its " + WitnessFolder.ENTRY_FILE
                + " goes into the roster");
        return ExitCode.OK;
    }
}
