package org.sintra.cli.status;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PartyFolder;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.node.Outlook;
import org.sintra.internal.node.Remote;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sintra status}: asks a running party how it stands. */
@Command(
        name = "status",
        description = {
            "Shows a running party's links and channels, and how many more failures the group can take.",
            "It takes the party's own folder, with its secret keys."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class StatusCommand implements Callable<Integer> {
    private static final Duration PERIOD = Duration.ofSeconds(1);

    @Parameters(paramLabel = "DIR/NAME", description = "The party's folder.")
    private Path folder;

    @Option(names = "--watch", description = "Show it again every second, and go on while the party is down.")
    private boolean watches;

    @Option(names = "--json", description = "Print each status as one object on one line.")
    private boolean printsJson;

    @Mixin
    private UnlockOptions keys;

    private PartyFolder party;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<Passphrase> passphrase = keys.passphraseFor(folder);
        party = KeyFolders.read(folder, passphrase);
        LineWriter out = LineWriter.toStandardOutput();
        try (Remote remote = new Remote()) {
            for (boolean wasSilent = false; out.isRead(); Thread.sleep(PERIOD.toMillis())) {
                Optional<Outlook> status = ask(remote, passphrase);
                if (status.isPresent()) {
                    print(status.get(), out);
                } else if (!watches) {
                    throw new IOException(silence());
                } else if (!wasSilent) {
                    StandardError.say(silence());
                }
                wasSilent = status.isEmpty();
                if (!watches) {
                    break;
                }
            }
        }
        return ExitCode.OK;
    }

    /** The party may have moved on to other keys. */
    private Optional<Outlook> ask(Remote remote, Optional<Passphrase> passphrase) throws IOException {
        Optional<Outlook> status = remote.status(party.own(), party.secrets());
        if (status.isPresent()
                || KeyFolders.readPublic(folder).epoch().number()
                        == party.secrets().epoch()) {
            return status;
        }
        party = KeyFolders.read(folder, passphrase);
        return remote.status(party.own(), party.secrets());
    }

    private void print(Outlook status, LineWriter out) throws IOException {
        for (String line : printsJson ? List.of(StatusText.json(status)) : StatusText.lines(status)) {
            out.write(line);
        }
        if (watches && !printsJson) {
            out.write("");
        }
        out.flush();
    }

    private String silence() {
        return "no answer from %s at %s; it must be running as a member, on this folder's keys, and with a clock within a minute of this one; during a change of keys it may be too busy"
                .formatted(
                        Printable.quoted(party.secrets().name()),
                        Printable.of(party.own().address().toString()));
    }
}
