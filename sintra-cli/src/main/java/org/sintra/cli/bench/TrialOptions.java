package org.sintra.cli.bench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;
import org.sintra.Protocol;
import org.sintra.cli.io.ChannelKind;
import org.sintra.cli.load.Load;
import org.sintra.cli.load.Mishap;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Stamp;
import org.sintra.internal.group.Durability;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Limits;
import org.sintra.service.Client;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The arguments that describe a {@link Setup} and a {@link Load}. */
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli sets the fields.
final class TrialOptions {
    private static final int MAX_CLIENTS = 256;

    private static final int MAX_RATE = 100_000_000;
    private static final int MAX_DELAY_MILLIS = 1000;
    private static final int MAX_SECONDS = 86_400;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--parties", paramLabel = "N", description = "The size of the group (default: ${DEFAULT-VALUE}).")
    private int parties = 4;

    @Option(names = "--size", paramLabel = "BYTES", description = "The size of a message (default: ${DEFAULT-VALUE}).")
    private int size = 32;

    @Option(
            names = "--channel",
            paramLabel = "KIND",
            description = "One of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private ChannelKind channel = ChannelKind.ATOMIC;

    @Option(
            names = "--clients",
            paramLabel = "N",
            description = "Run a replicated service, with so many clients in one further process.")
    private int clients;

    @Option(
            names = "--senders",
            paramLabel = "N",
            description = "How many of the parties, or of the clients, send (default: all).")
    private @Nullable Integer senders;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Messages a second from all senders together (default: as many as arrive).")
    private @Nullable Double rate;

    @Option(
            names = "--in-flight",
            paramLabel = "N",
            description = "The messages that each sender may have under way (default: enough to fill the group).")
    private @Nullable Integer inFlight;

    @Option(names = "--down", paramLabel = "N", description = "Leave so many parties unstarted.")
    private int down;

    @Option(
            names = "--fault",
            paramLabel = "KIND",
            description =
                    "What befalls one party after the warm-up: ${COMPLETION-CANDIDATES}. To stutter is to be frozen for 1.5 s of every 1.6 s.")
    private Mishap fault = Mishap.NONE;

    @Option(names = "--delay", paramLabel = "MS", description = "Delay every link by so many milliseconds each way.")
    private int delayMillis;

    @Option(names = "--no-fast-path", description = "As fast-path = false in a group file.")
    private boolean lacksFastPath;

    @Option(
            names = "--durability",
            paramLabel = "KIND",
            converter = DurabilityWord.class,
            description = "sync, or memory with 64 MiB of retention (default: sync).")
    private Durability durability = Durability.SYNC;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description =
                    "How long it runs unmeasured: two thirds at full load, the rest as asked (default: ${DEFAULT-VALUE}).")
    private int warmUpSeconds = 25;

    @Option(
            names = "--seconds",
            paramLabel = "SECONDS",
            description = "How long it is measured (default: ${DEFAULT-VALUE}).")
    private int seconds = 15;

    int warmUpSeconds() {
        return within("--warm-up", warmUpSeconds, 0, MAX_SECONDS);
    }

    Setup setup() {
        within("--parties", parties, 1, Limits.MAX_PARTIES);
        int failing = within("--down", down, 0, parties) + (fault == Mishap.NONE ? 0 : 1);
        require(
                failing <= Quorums.mostFaults(parties),
                "%s parties go on with at most %s failed (n > 3t), and --down and --fault make %s"
                        .formatted(parties, Quorums.mostFaults(parties), failing));
        Setup setup = new Setup(
                parties,
                down,
                channel,
                !lacksFastPath,
                durability,
                within("--clients", clients, 0, MAX_CLIENTS),
                delayMillis > 0);
        require(
                clients == 0 || channel.isTotallyOrdered(),
                "a service runs on an atomic or a secure channel, not on a " + channel + " one");
        return setup;
    }

    Load load(Setup setup) {
        within("--size", size, Stamp.BYTES, clients > 0 ? Client.MAX_PAYLOAD_BYTES : Protocol.MAX_PAYLOAD_BYTES);
        Load load = Load.full(setup, size, warmUpSeconds() / 3, within("--seconds", seconds, 1, MAX_SECONDS))
                .with(fault);
        if (senders != null) {
            load = load.from(within("--senders", senders, 1, setup.senders()));
        }
        if (rate != null) {
            require(rate >= 0.01 && rate <= MAX_RATE, "--rate takes a number from 0.01 to " + MAX_RATE);
            // The victim's share of the rate would vanish with it.
            boolean sparesVictim = senders == null && clients == 0 && fault != Mishap.NONE;
            load = load.atRate(rate).from(load.senders() - (sparesVictim ? 1 : 0));
        }
        if (delayMillis != 0) {
            load = load.delayedBy(within("--delay", delayMillis, 0, MAX_DELAY_MILLIS));
        }
        return inFlight == null ? load : load.withInFlight(within("--in-flight", inFlight, 1, Load.MAX_IN_FLIGHT));
    }

    @CanIgnoreReturnValue
    private int within(String option, int value, int least, int most) {
        require(
                value >= least && value <= most,
                "%s takes a number from %s to %s, not %s".formatted(option, least, most, value));
        return value;
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }

    static final class DurabilityWord implements CommandLine.ITypeConverter<Durability> {
        @Override
        public Durability convert(String word) {
            try {
                return Durability.of(word);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("'" + word + "' " + e.getMessage());
            }
        }
    }
}
