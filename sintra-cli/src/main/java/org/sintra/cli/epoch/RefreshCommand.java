package org.sintra.cli.epoch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.io.TimeoutOption;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.node.Remote;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sintra refresh}: has a running party ask for new keys. */
@Command(
        name = "refresh",
        description = {
            "Has a running party ask for new keys.",
            "Once t+1 parties have asked, all get new shares and keys of their own, and erase the old ones. The public keys stay."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RefreshCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR/NAME", description = "The party's folder.")
    private Path folder;

    @Option(names = "--wait", description = "Wait until this party has its new keys.")
    private boolean waits;

    @Mixin
    private TimeoutOption timeout;

    @Mixin
    private UnlockOptions keys;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<Passphrase> passphrase = keys.passphraseFor(folder);
        try (Remote remote = new Remote()) {
            Petition petition = new Petition(remote, () -> KeyFolders.read(folder, passphrase), timeout.get());
            Epoch old = petition.group().epoch();
            Predicate<PublicGroup> isRefreshed = group -> group.epoch().number() > old.number();
            Optional<String> report = petition.submit(Order.Wish.REFRESH, isRefreshed);
            StandardError.say(
                    report.isPresent() && !waits
                            ? "asked; " + report.get()
                            : describe(
                                    old,
                                    petition.await(isRefreshed, report.orElse(""))
                                            .epoch()));
        }
        return ExitCode.OK;
    }

    private static String describe(Epoch old, Epoch now) {
        List<String> late = now.members().stream()
                .filter(old.members()::contains)
                .map(Epoch.Member::name)
                .toList();
        return "the group is in epoch " + now.number()
                + (late.isEmpty()
                        ? ""
                        : "; down or slow, with new shares but their own keys not renewed: "
                                + Printable.of(String.join(", ", late)));
    }
}
