package org.sintra.cli.cosign;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.io.TimeoutOption;
import org.sintra.cosign.CollectiveSignature;
import org.sintra.cosign.Roster;
import org.sintra.cosign.Witness;
import org.sintra.internal.keys.Access;
import org.sintra.internal.keys.NewFiles;
import org.sintra.internal.keys.Problems;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sintra cosign collect}: gets a file signed by a roster. */
@Command(
        name = "collect",
        description = "Asks the witnesses to sign a file, in the name of one of them, and ends as soon as enough have.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CollectCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "ROSTER", description = "The roster file.")
    private Path rosterFile;

    @Parameters(
            index = "1",
            paramLabel = "FOLDER",
            description = "The folder of the witness that asks. It may be running, too.")
    private Path folder;

    @Parameters(index = "2", paramLabel = "FILE", description = "The statement, of at most 16 MiB.")
    private Path file;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "SIGNATURE",
            description = "The file to write, which must not exist.")
    private Path out;

    @Mixin
    private ThresholdOption threshold;

    @Mixin
    private CheckOption check;

    @Mixin
    private TimeoutOption timeout;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Files.exists(out, LinkOption.NOFOLLOW_LINKS)) {
            throw Problems.at(out, "this already exists; name another file for the signature");
        }
        byte[] statement = Statements.read(file);
        Roster roster = Roster.read(rosterFile);
        try (Witness root = Witness.openCollector(roster, folder, check.get());
                NewFiles files = new NewFiles()) {
            CollectiveSignature signature = Statements.collect(root, statement, threshold.of(roster), timeout.get());
            files.file(out, signature.encode(), Access.DEFAULT);
            files.keep();
            StandardError.say("wrote %s, signed by %s of %s witnesses"
                    .formatted(Printable.of(out.toString()), signature.signers().size(), roster.size()));
        }
        return ExitCode.OK;
    }
}
