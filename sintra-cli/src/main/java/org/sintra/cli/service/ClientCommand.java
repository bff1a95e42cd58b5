package org.sintra.cli.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.io.TimeoutOption;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.internal.group.Names;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.text.Printable;
import org.sintra.service.Client;
import org.sintra.service.internal.driver.Operator;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Standing;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra client}: clients that the dealer did not know, and the parties' votes on them. */
@Command(
        name = "client",
        description = "Makes a new client, or casts a party's vote to admit or revoke one.",
        subcommands = {ClientCommand.Create.class, ClientCommand.Admit.class, ClientCommand.Revoke.class})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ClientCommand {
    private ClientCommand() {}

    @Command(
            name = "create",
            description = "Writes a new client's folder, and prints its public key for 'sintra client admit'.")
    static final class Create implements Callable<Integer> {
        @Spec
        private CommandSpec spec;

        @Parameters(index = "0", paramLabel = "DIR/public", description = "The group's public folder.")
        private Path publicFolder;

        @Parameters(index = "1", paramLabel = "CLIENT", description = "The client's name.")
        private String name;

        @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "The folder to write.")
        private Path out;

        @Override
        public Integer call() throws IOException {
            String key = Client.create(publicFolder, checked(spec, () -> Names.client(name)), out);
            LineWriter output = LineWriter.toStandardOutput();
            output.write(key);
            output.flush();
            StandardError.say(
                    "wrote %s; it works once t+1 parties have run 'sintra client admit' with this name and key"
                            .formatted(Printable.of(out.toString())));
            return ExitCode.OK;
        }
    }

    @Command(name = "admit", description = "Casts a running party's vote to admit a client, or to give it another key.")
    static final class Admit extends Voting {
        @Parameters(index = "2", paramLabel = "KEY", description = "What 'sintra client create' printed.")
        private String key;

        @Override
        Optional<Key> key() {
            return Optional.of(Key.parse(key));
        }
    }

    @Command(name = "revoke", description = "Casts a running party's vote to shut a client out.")
    static final class Revoke extends Voting {
        @Override
        Optional<Key> key() {
            return Optional.empty();
        }
    }

    abstract static class Voting implements Callable<Integer> {
        @Spec
        private CommandSpec spec;

        @Parameters(index = "0", paramLabel = "DIR/NAME", description = "The folder of the party that votes.")
        private Path folder;

        @Parameters(index = "1", paramLabel = "CLIENT", description = "The client's name.")
        private String name;

        @Mixin
        private IdOption service;

        @Mixin
        private TimeoutOption timeout;

        @Mixin
        private UnlockOptions keys;

        /** The key that the client is to have. */
        abstract Optional<Key> key();

        @Override
        public Integer call() throws IOException, InterruptedException {
            Entry.Vote vote = checked(spec, () -> new Entry.Vote(Names.client(name), key()));
            Membership party = keys.readParty(folder);
            Standing standing = Operator.cast(party, service.get(), vote, timeout.get());
            if (standing.problem().isPresent()) {
                throw new IOException(
                        "the vote does not count: " + standing.problem().get());
            }
            StandardError.say(
                    standing == Standing.IN_EFFECT
                            ? "the client " + Printable.quoted(vote.name())
                                    + (vote.key().isPresent() ? " is admitted" : " is not admitted")
                            : "the vote is counted; it takes effect once %s parties have cast it"
                                    .formatted(party.group().spec().quorums().oneHonest()));
            return ExitCode.OK;
        }
    }

    private static <T> T checked(CommandSpec spec, Supplier<T> argument) {
        try {
            return argument.get();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
