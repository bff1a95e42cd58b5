package org.sintra.cli.epoch;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.node.Remote;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra follow}: brings a folder's public files up to the group's latest epoch. */
@Command(
        name = "follow",
        description = {
            "Brings a folder's public files up to the group's latest epoch.",
            "Each epoch is checked against the signatures of the one before, so no server need be trusted."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FollowCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FOLDER",
            description = "The public folder, a client's, or that of a party that is not running.")
    private Path folder;

    @Option(
            names = "--from",
            paramLabel = "HOST:PORT",
            description = "A further server to ask, for when all that the folder knows are gone. Repeatable.")
    private List<String> further = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        List<HostAndPort> addresses;
        try {
            addresses = further.stream()
                    .map(text -> PartySpec.parse("any", text, Optional.empty()).address())
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        PublicGroup known = KeyFolders.readPublic(folder);
        try (Remote remote = new Remote()) {
            PublicGroup latest = remote.follow(known, addresses)
                    .orElseThrow(() -> new IOException(
                            "no server of the group has answered; name one that is running with --from HOST:PORT"));
            KeyFolders.update(folder, latest);
            StandardError.say(describe(latest));
        }
        return ExitCode.OK;
    }

    static String describe(PublicGroup group) {
        Epoch epoch = group.epoch();
        return "the group is in epoch %s, with t = %s and the parties %s"
                .formatted(epoch.number(), epoch.faults(), Printable.of(String.join(", ", epoch.names())));
    }
}
