package org.sintra.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PartyJournal;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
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
            "Run it after a lost disk, a damaged or stale journal or a restore of the present keys from a backup, and before the party starts."
                    + " A journal that is in the folder is set aside. A party that was only killed needs none of this."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RejoinCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR/NAME", description = "The party's folder, with its group file and keys.")
    private Path folder;

    @Option(
            names = "--used-ids",
            paramLabel = "PREFIX",
            description =
                    "Vouches that every id that this party has ever used starts with such a PREFIX, so that it takes"
                            + " full part under all other ids. Repeatable.")
    private List<String> usedIds = new ArrayList<>();

    @Option(
            names = "--fresh-ids",
            paramLabel = "PREFIX",
            description = "Vouches that this party has never used an id that starts with PREFIX, so that it takes full"
                    + " part under such ids. Repeatable.")
    private List<String> freshIds = new ArrayList<>();

    @Mixin
    private UnlockOptions keys;

    @Override
    public Integer call() throws IOException {
        check("--used-ids", usedIds);
        check("--fresh-ids", freshIds);
        Membership member = keys.readParty(folder);
        PartyJournal.rejoin(folder, member, usedIds, freshIds, new SecureRandom())
                .ifPresent(old -> StandardError.say("moved the journal that was there to "
                        + Printable.of(old.toString()) + "; you may delete it, but never put it back"));
        explain(member.group().spec());
        return ExitCode.OK;
    }

    private void check(String option, List<String> prefixes) {
        Journal.Rejoin.problemWith(prefixes).ifPresent(problem -> {
            throw new ParameterException(spec.commandLine(), "bad " + option + ": " + problem);
        });
    }

    private void explain(GroupSpec group) {
        StandardError.say(Printable.of(folder.toString()) + " has a new journal; start the party as usual");
        StandardError.say(
                group.faults() == 0
                        ? "on a channel it can never vote or send again, because this group orders nothing without it (t = 0)"
                        : "on each atomic channel it catches up, and votes and sends again once %s other parties have ordered its return"
                                .formatted(group.parties().size() - group.faults()));
        StandardError.say(
                "in broadcasts and agreements, and on reliable and consistent channels, it only listens; wherever it is silent, it counts as a fault");
        StandardError.say(
                "it is also silent in the agreements of the next two refreshes, which therefore need n-t other parties");
        if (!usedIds.isEmpty()) {
            StandardError.say("under ids that do not start with " + anyOf(usedIds) + " it takes full part at once");
        }
        if (!freshIds.isEmpty()) {
            StandardError.say("under ids that start with " + anyOf(freshIds) + " it takes full part at once");
        }
        if (usedIds.isEmpty() && freshIds.isEmpty()) {
            StandardError.say("warning: this party will count as one of the t faults in every new instance too, and an"
                    + " instance with more than t such parties never starts");
            StandardError.say(
                    "to avoid that, run this again before you start the party, with --used-ids PREFIX for all"
                            + " the ids that it has ever used (as in --used-ids orders), or --fresh-ids PREFIX for ids that it never has");
        }
    }

    private static String anyOf(List<String> prefixes) {
        return prefixes.stream().map(Printable::quoted).collect(Collectors.joining(" or "));
    }
}
