package org.sintra.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.passphrase.LockOptions;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.KeyLock;
import org.sintra.internal.keys.Problems;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sintra deal}: turns a group file into a folder of keys for each party. */
@Command(
        name = "deal",
        description = {
            "Makes the keys of a new group.",
            "Writes DIR/NAME/ for each party and client, and DIR/public/ for anyone. Never overwrites keys."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DealCommand implements Callable<Integer> {
    @Parameters(paramLabel = "GROUP.toml", description = "The group file, such as config/four.toml.")
    private Path groupFile;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write.")
    private Path out;

    @Mixin
    private LockOptions locking;

    @Override
    public Integer call() throws IOException {
        GroupSpec group = GroupFile.read(groupFile);
        if (group.term() != 0) {
            throw Problems.at(
                    groupFile,
                    "a running group has written this file; to deal a new group from it, remove term = "
                            + group.term());
        }
        KeyFolders.requireVacant(
                out,
                Stream.concat(group.parties().stream().map(PartySpec::name), group.clients().stream())
                        .toList());
        Map<String, KeyLock> locks = locking.locksFor(group.parties(), new SecureRandom());
        writeWhole(
                Dealer.deal(group, new SecureRandom(), new PrimeProgress(System.err, StandardError.isTerminal())),
                locks);
        StandardError.say("dealt the keys of group %s (n = %s, t = %s) into %s; give each party its own folder only"
                .formatted(
                        Printable.quoted(group.name()),
                        group.parties().size(),
                        group.faults(),
                        Printable.of(out.toString())));
        if (group.faults() == 0) {
            StandardError.say("this group tolerates no fault; that takes at least 4 parties");
        }
        return ExitCode.OK;
    }

    /** A signal waits for the writing, which is brief, so that it cannot leave half a deal behind. */
    private void writeWhole(Dealer.Deal dealing, Map<String, KeyLock> locks) throws IOException {
        CompletableFuture<Void> written = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(written::join, "sintra-stop"));
        try {
            KeyFolders.write(out, dealing, locks);
        } finally {
            written.complete(null);
        }
    }
}
