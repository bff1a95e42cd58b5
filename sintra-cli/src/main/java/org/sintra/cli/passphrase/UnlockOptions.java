package org.sintra.cli.passphrase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sintra.Node;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of a command that reads a party's secret keys. Without them, it asks if the keys are locked. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class UnlockOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = Sources.FILE_OPTION,
            paramLabel = "FILE",
            description = "A file whose one line is the passphrase of locked keys (default: ask at the terminal).")
    private @Nullable Path file;

    @Option(
            names = Sources.VARIABLE_OPTION,
            paramLabel = "NAME",
            description = "An environment variable that holds the passphrase of locked keys.")
    private @Nullable String variable;

    /** A newcomer waits here until it is let in. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails.
    public Node openNode(Path folder) throws IOException {
        Optional<Passphrase> passphrase = passphraseFor(folder);
        CompletableFuture<Boolean> isOpen = new CompletableFuture<>();
        isOpen.completeOnTimeout(false, 2, TimeUnit.SECONDS).thenAccept(inTime -> {
            if (!inTime && awaitsAdmission(folder, passphrase)) {
                StandardError.say(
                        "waiting to be let in, which takes 'sintra approve' at n-t parties, and all newcomers running");
            }
        });
        try {
            return passphrase.isPresent() ? Node.open(folder, passphrase.get().toChars()) : Node.open(folder);
        } finally {
            isOpen.complete(true);
        }
    }

    private static boolean awaitsAdmission(Path folder, Optional<Passphrase> passphrase) {
        try {
            return KeyFolders.hasJoined(folder)
                    && KeyFolders.read(folder, passphrase).isNewcomers();
        } catch (IOException reportedByTheNode) {
            return false;
        }
    }

    public Membership readParty(Path folder) throws IOException {
        return KeyFolders.readParty(folder, passphraseFor(folder));
    }

    public Optional<Passphrase> passphraseFor(Path folder) throws IOException {
        if (file != null && variable != null) {
            throw new ParameterException(
                    command.commandLine(),
                    "give only one of " + Sources.FILE_OPTION + " and " + Sources.VARIABLE_OPTION);
        }
        if (file != null) {
            return Optional.of(Passphrase.read(file));
        }
        if (variable != null) {
            return Optional.of(Sources.fromVariable(variable));
        }
        if (!KeyFolders.isLocked(folder)) {
            return Optional.empty();
        }
        String place = Printable.of(folder.toString());
        Sources.requireTerminal(place + ": the keys are locked with a passphrase");
        return Optional.of(Sources.fromTerminal("Passphrase for " + place + ": "));
    }
}
