package org.sintra.cli.cosign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.sintra.cli.io.StandardError;
import org.sintra.cosign.internal.files.RosterFile;
import org.sintra.cosign.internal.files.WitnessFolder;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.keys.Access;
import org.sintra.internal.keys.NewFiles;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sintra cosign roster}: checks witnesses' entries and joins them. */
@Command(
        name = "roster",
        description = "Checks the witnesses' keys and proofs, and writes them into one roster, in the order given.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RosterCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "ENTRY",
            description = "A witness.toml, a folder that has one, or another roster.")
    private List<Path> entries;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "ROSTER",
            description = "The file to write, which must not exist.")
    private Path out;

    @Override
    public Integer call() throws IOException {
        Members roster = RosterFile.read(entries.stream()
                .map(entry -> Files.isDirectory(entry) ? entry.resolve(WitnessFolder.ENTRY_FILE) : entry)
                .toList());
        try (NewFiles files = new NewFiles()) {
            files.file(out, RosterFile.format(roster.list()).getBytes(UTF_8), Access.DEFAULT);
            files.keep();
        }
        StandardError.say("wrote %s; a signature takes %s of its %s witnesses"
                .formatted(Printable.of(out.toString()), roster.quorum(), roster.size()));
        return ExitCode.OK;
    }
}
