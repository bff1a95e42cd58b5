package org.sintra.bench.suite;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.sintra.cli.bench.Conductor;
import org.sintra.cli.bench.Contender;
import org.sintra.cli.bench.Figures;
import org.sintra.cli.bench.Table;
import org.sintra.cli.io.ChannelKind;
import org.sintra.cli.load.Load;
import org.sintra.cli.load.Setup;
import org.sintra.internal.group.Durability;

/** Gives every group the same warm-up, and every trial the same length. */
record Lab(int warmUpSeconds, int seconds) {
    static final int SMALL = 32;
    static final int LARGE = 1024;

    private static final int USUAL_PARTIES = 4;

    /** Four parties that send on a synced channel. */
    static Setup usual(ChannelKind channel) {
        return new Setup(USUAL_PARTIES, 0, channel, true, Durability.SYNC, 0, false);
    }

    /** The JVMs of a larger group have less of the machine for their compilers, so they get longer. */
    Conductor warm(Contender contender, Setup setup, int size) throws IOException, InterruptedException {
        Conductor group = Conductor.start(contender, setup, List.of());
        try {
            group.warmUp(size, warmUpSeconds * (setup.parties() + USUAL_PARTIES) / (2 * USUAL_PARTIES));
            return group;
        } catch (IOException | InterruptedException | RuntimeException e) {
            group.close();
            throw e;
        }
    }

    Load full(Conductor group, int size) {
        return Load.full(group.setup(), size, seconds / 4, seconds);
    }

    /** A group that was warmed up under load has other paths to compile for this, so it leads in for longer. */
    Load oneAtATime(Conductor group) {
        return Load.full(group.setup(), SMALL, seconds, seconds).from(1).withInFlight(1);
    }

    /** Prints a line, with each {@code %s} for a value, and fractions to three digits. */
    static void report(String template, Object... values) {
        System.out.println(String.format(
                Locale.ROOT,
                template,
                Arrays.stream(values)
                        .map(value -> value instanceof Double number ? Table.number(number) : value)
                        .toArray()));
    }

    /** Runs a trial, and prints its main figures. */
    @CanIgnoreReturnValue
    static Figures measure(String what, Conductor group, Load load) throws IOException, InterruptedException {
        Figures figures = group.run(load);
        report(
                "  %s: %s/s, median %s ms, 99%% %s ms, gap %s ms, %s us and %s bytes each, heap %s MB, ready in %s s",
                what,
                figures.messagesPerSecond(),
                figures.latencyMillis().p50(),
                figures.latencyMillis().p99(),
                figures.longestGapMillis(),
                figures.partyCpuMicrosPerMessage(),
                Objects.<Object>requireNonNullElse(figures.loopbackBytesPerMessage(), "unknown"),
                figures.liveHeapMegabytes(),
                figures.readySeconds());
        return figures;
    }
}
