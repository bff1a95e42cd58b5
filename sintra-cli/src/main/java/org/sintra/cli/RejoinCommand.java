package org.sintra.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PartyJournal;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra rejoin}: gives a party that has lost its journal one that says so. */
@Command(
        name = "rejoin",
        description = {
            "Lets a party that has lost its journal return.",
            "Run it after a lost disk, a damaged journal or a restore from a backup, and before the party starts."
                    + " A journal that is in the folder is set aside. A party that was only killed needs none of this."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RejoinCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR/NAME", description = "The party's folder, with its group file and keys.")
    private Path folder;

    @Option(
            names = "--fresh-ids",
            paramLabel = "PREFIX",
            description =
                    "Vouches that this party has never used an id that starts with PREFIX, so that it takes full part under such ids.")
    private @Nullable String freshIds;

    @Override
    public Integer call() throws IOException {
        Optional<String> prefix = Optional.ofNullable(freshIds);
        Optional<String> problem = prefix.flatMap(InstanceId::problemWith);
        if (problem.isPresent()) {
            throw new ParameterException(spec.commandLine(), "bad --fresh-ids: " + problem.get());
        }
        Membership member = KeyFolders.readParty(folder);
        PartyJournal.rejoin(folder, member, prefix.orElse(""), new SecureRandom())
                .ifPresent(old -> StandardError.say("moved the journal that was there to "
                        + Printable.of(old.toString()) + "; you may delete it, but never put it back"));
        explain(member.group().spec(), prefix);
        return ExitCode.OK;
    }

    private void explain(GroupSpec group, Optional<String> prefix) {
        StandardError.say(Printable.of(folder.toString()) + " has a new journal; start the party as usual");
        StandardError.say(
                group.faults() == 0
                        ? "on a channel it can never vote or send again, because this group orders nothing without it (t = 0)"
                        : "on each channel it catches up, and votes and sends again once %s other parties have ordered its return"
                                .formatted(group.parties().size() - group.faults()));
        StandardError.say("in broadcasts and agreements it only listens; wherever it is silent, it counts as a fault");
        StandardError.say(prefix.map(
                        start -> "under ids that start with " + Printable.quoted(start) + " it takes full part at once")
                .orElse("no id is exempt from this; --fresh-ids would name those that were never used"));
    }
}
