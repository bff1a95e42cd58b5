package org.sintra.bench.suite;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.sintra.cli.bench.Conductor;
import org.sintra.cli.bench.Contender;
import org.sintra.cli.bench.Figures;
import org.sintra.cli.bench.Sintra;
import org.sintra.cli.io.ChannelKind;
import org.sintra.cli.load.Load;
import org.sintra.cli.load.Setup;
import org.sintra.internal.group.Durability;

/** Two systems or settings side by side. The groups take turns, one idle while the other runs. The first has never run for longer
 * than the second. */
record Comparisons(Lab lab) {
    private static final int TURNS = 3;
    private static final int CLIENTS = 16;

    /** Against a peer without a disk, unless one request at a time is synced. Without a peer, against this library in memory. */
    void clients(Optional<Contender> peer) throws IOException, InterruptedException {
        Contender other = peer.orElseGet(Sintra::new);
        Lab.report("the peer is %s", other.getClass().getName());
        try (Conductor theirs = lab.warm(other, service(4, Durability.MEMORY), Lab.SMALL)) {
            try (Conductor ours = lab.warm(new Sintra(), service(4, Durability.SYNC), Lab.SMALL)) {
                atBothSizes("clients, n = 4", ours, theirs);
            }
            try (Conductor ours = lab.warm(new Sintra(), service(4, Durability.MEMORY), Lab.SMALL)) {
                inTurns(
                        "one request at a time in memory, ms",
                        ours,
                        theirs,
                        lab.oneAtATime(ours),
                        Comparisons::medianLatency);
            }
        }
        try (Conductor theirs = lab.warm(other, service(4, Durability.SYNC), Lab.SMALL);
                Conductor ours = lab.warm(new Sintra(), service(4, Durability.SYNC), Lab.SMALL)) {
            inTurns("one request at a time synced, ms", ours, theirs, lab.oneAtATime(ours), Comparisons::medianLatency);
        }
        try (Conductor theirs = lab.warm(other, service(7, Durability.MEMORY), Lab.SMALL);
                Conductor ours = lab.warm(new Sintra(), service(7, Durability.SYNC), Lab.SMALL)) {
            atBothSizes("clients, n = 7", ours, theirs);
        }
    }

    void jgroups() throws IOException, InterruptedException {
        Setup inMemory = new Setup(4, 0, ChannelKind.ATOMIC, true, Durability.MEMORY, 0, false);
        try (Conductor theirs = lab.warm(new JGroups(), inMemory, Lab.SMALL)) {
            try (Conductor ours = lab.warm(new Sintra(), Lab.usual(ChannelKind.ATOMIC), Lab.SMALL)) {
                inTurns(
                        "32 B synced, against JGroups",
                        ours,
                        theirs,
                        lab.full(ours, Lab.SMALL),
                        Figures::messagesPerSecond);
            }
            try (Conductor ours = lab.warm(new Sintra(), inMemory, Lab.SMALL)) {
                inTurns(
                        "1 KiB in memory, against JGroups",
                        ours,
                        theirs,
                        lab.full(ours, Lab.LARGE),
                        Figures::messagesPerSecond);
            }
        }
    }

    void variants() throws IOException, InterruptedException {
        Setup slow = new Setup(4, 0, ChannelKind.ATOMIC, false, Durability.SYNC, 0, false);
        try (Conductor normal = lab.warm(new Sintra(), Lab.usual(ChannelKind.ATOMIC), Lab.LARGE)) {
            for (Setup setup : List.of(slow, Lab.usual(ChannelKind.SECURE))) {
                try (Conductor variant = lab.warm(new Sintra(), setup, Lab.LARGE)) {
                    String name = setup.fastPath() ? "the secure channel" : "no fast path";
                    inTurns(name + ", 1 KiB", variant, normal, lab.full(normal, Lab.LARGE), Figures::messagesPerSecond);
                }
            }
        }
    }

    private static double medianLatency(Figures figures) {
        return figures.latencyMillis().p50();
    }

    private static Setup service(int parties, Durability durability) {
        return new Setup(parties, 0, ChannelKind.ATOMIC, true, durability, CLIENTS, false);
    }

    private void atBothSizes(String what, Conductor first, Conductor second) throws IOException, InterruptedException {
        inTurns(what + ", 32 B", first, second, lab.full(first, Lab.SMALL), Figures::messagesPerSecond);
        inTurns(what + ", 1 KiB", first, second, lab.full(first, Lab.LARGE), Figures::messagesPerSecond);
    }

    private static void inTurns(
            String what, Conductor first, Conductor second, Load load, ToDoubleFunction<Figures> figure)
            throws IOException, InterruptedException {
        double[] ofFirst = new double[TURNS];
        double[] ofSecond = new double[TURNS];
        for (int turn = 0; turn < TURNS; turn++) {
            ofFirst[turn] = figure.applyAsDouble(Lab.measure("first", first, load));
            ofSecond[turn] = figure.applyAsDouble(Lab.measure("second", second, load));
        }
        double[] ratios = IntStream.range(0, TURNS)
                .mapToDouble(turn -> ofFirst[turn] / ofSecond[turn])
                .toArray();
        Lab.report(
                "%s: %s against %s, ratio %s (%s to %s)",
                what,
                Quantiles.median().compute(ofFirst),
                Quantiles.median().compute(ofSecond),
                Quantiles.median().compute(ratios),
                Doubles.min(ratios),
                Doubles.max(ratios));
    }
}
