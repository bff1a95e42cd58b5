package org.sintra.cli.pipe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.Protocol;
import org.sintra.channel.Channel;
import org.sintra.channel.GapException;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.cli.io.ChannelKind;
import org.sintra.cli.io.ParentOption;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.cli.status.MetricsOption;
import org.sintra.internal.api.Insides;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.node.NodeRuntime;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments of {@code sintra pipe}. */
@Command(
        name = "pipe",
        description = {
            "Runs one party: sends each line of input, prints each delivery.",
            "A delivery is printed as POSITION<TAB>SENDER-NAME<TAB>TEXT, with control characters, backslashes and"
                    + " bytes that are not UTF-8 escaped. A line holds at most " + Protocol.MAX_PAYLOAD_BYTES
                    + " bytes. After its input ends, the party serves on until it is stopped."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class PipeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR/NAME", description = "The party's folder, as 'sintra deal' wrote it.")
    private Path folder;

    @Option(
            names = "--channel",
            paramLabel = "KIND",
            defaultValue = "atomic",
            description =
                    "The kind of channel, the same at every party: ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private ChannelKind kind;

    @Option(
            names = "--ciphertexts",
            description = "On a secure channel: each line of input is what 'sintra encrypt' wrote.")
    private boolean takesCiphertexts;

    @Option(
            names = "--id",
            paramLabel = "ID",
            defaultValue = "pipe",
            description = "The channel's name, the same at every party (default: ${DEFAULT-VALUE}).")
    private String id;

    @Option(
            names = "--from",
            paramLabel = "POSITION",
            defaultValue = "0",
            description = "The first position to print (default: ${DEFAULT-VALUE}, also after a restart).")
    private long from;

    @Mixin
    private UnlockOptions keys;

    @Mixin
    private ParentOption parent;

    @Mixin
    private MetricsOption metrics;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (takesCiphertexts && kind != ChannelKind.SECURE) {
            throw new ParameterException(spec.commandLine(), "--ciphertexts needs --channel secure");
        }
        if (from < 0) {
            throw new ParameterException(spec.commandLine(), "--from must be at least 0, not " + from);
        }
        try (Node node = keys.openNode(folder)) {
            Channel channel = openChannel(node);
            metrics.serve(node);
            Intake intake = takesCiphertexts
                    ? new Intake.Ciphertexts((SecureAtomicChannel) channel)
                    : new Intake.Messages(channel);
            Membership member = Insides.of(node, NodeRuntime.class).membership();
            Optional<Ending> joinedAt =
                    member.group().keys().lineage().endingAtJoining(member.name(), new InstanceId(id));
            return new Pipe(node, channel, intake, joinedAt).run(parent::isOrphan);
        }
    }

    private Channel openChannel(Node node) throws IOException {
        try {
            return kind.open(node, id, from);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "bad --id: " + e.getMessage(), e);
        } catch (UncheckedIOException | GapException | ClosedException e) {
            throw new IOException(Pipe.explain(e), e);
        } catch (IllegalStateException e) {
            throw new IOException(e.getMessage() + "; give --channel as in earlier runs, or another --id", e);
        }
    }
}
