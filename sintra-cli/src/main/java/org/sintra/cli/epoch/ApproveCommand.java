package org.sintra.cli.epoch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.io.TimeoutOption;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.keys.Proposal;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.node.Remote;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra approve}: has a running party approve a change of membership. */
@Command(
        name = "approve",
        description = {
            "Has a running party approve a change of membership.",
            "The group makes the change once n-t parties have approved the same file, and its newcomers are running."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ApproveCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DIR/NAME", description = "The party's folder.")
    private Path folder;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NEW.toml",
            description = "The new group file, with each newcomer's entry as 'sintra join' printed it.")
    private @Nullable Path file;

    @Option(names = "--withdraw", description = "Stop approving, from the next epoch on.")
    private boolean withdraws;

    @Option(names = "--wait", description = "Wait until the change is made.")
    private boolean waits;

    @Mixin
    private TimeoutOption timeout;

    @Mixin
    private UnlockOptions keys;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (withdraws == (file != null) || (withdraws && waits)) {
            throw new ParameterException(spec.commandLine(), "give either the new group file, or --withdraw alone");
        }
        Optional<Passphrase> passphrase = keys.passphraseFor(folder);
        try (Remote remote = new Remote()) {
            Petition petition = new Petition(remote, () -> KeyFolders.read(folder, passphrase), timeout.get());
            if (file == null) {
                petition.submit(Order.Wish.WITHDRAW, group -> false);
                StandardError.say(
                        "withdrawn from the next epoch on; until then an approval still counts, so run 'sintra refresh'");
            } else {
                approve(petition, Proposal.read(file, petition.group()));
            }
        }
        return ExitCode.OK;
    }

    private void approve(Petition petition, Proposal change) throws IOException, InterruptedException {
        long term = petition.group().epoch().term();
        Predicate<PublicGroup> isOver = group -> group.epoch().term() > term
                || change.isCarriedOutIn(group.keys().lineage());
        Optional<String> report = petition.submit(Order.Wish.approve(change), isOver);
        if (report.isPresent() && !waits) {
            StandardError.say("approved; " + report.get());
            return;
        }
        PublicGroup now = petition.await(isOver, report.orElse(""));
        if (!change.isCarriedOutIn(now.keys().lineage())) {
            throw new IOException("the group has made another change of membership");
        }
        StandardError.say("the change is made: " + FollowCommand.describe(now));
    }
}
