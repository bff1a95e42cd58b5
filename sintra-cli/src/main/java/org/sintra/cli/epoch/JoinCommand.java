package org.sintra.cli.epoch;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.passphrase.LockOptions;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.KeyLock;
import org.sintra.internal.keys.NewcomerFolders;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra join}: makes a newcomer's keys, on its own server. */
@Command(
        name = "join",
        description = {
            "Makes the folder of a server that is to join a running group.",
            "Prints its entry for the new group file. Start the server on that folder, and have n-t parties run 'sintra approve'."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class JoinCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DIR/public", description = "The group's public folder.")
    private Path publicFolder;

    @Parameters(
            index = "1",
            paramLabel = "NAME",
            description = "Its name: a new one, or that of the party that it replaces.")
    private String name;

    @Option(names = "--address", required = true, paramLabel = "HOST:PORT", description = "Where the others reach it.")
    private String address;

    @Option(names = "--listen", paramLabel = "HOST:PORT", description = "What it binds (default: its address).")
    private @Nullable String listen;

    @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "The folder to write.")
    private Path out;

    @Mixin
    private LockOptions locking;

    @Override
    public Integer call() throws IOException {
        PartySpec party;
        try {
            party = PartySpec.parse(name, address, Optional.ofNullable(listen));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        PublicGroup group = KeyFolders.readPublic(publicFolder);
        SecureRandom random = new SecureRandom();
        Optional<KeyLock> lock =
                Optional.ofNullable(locking.locksFor(List.of(party), random).get(party.name()));
        LineWriter output = LineWriter.toStandardOutput();
        for (String line :
                NewcomerFolders.create(out, group, party, lock, random).lines().toList()) {
            output.write(line);
        }
        output.flush();
        StandardError.say(
                "wrote %s; put this entry into a copy of group.toml, start the server, and have n-t parties approve that file"
                        .formatted(Printable.of(out.toString())));
        return ExitCode.OK;
    }
}
