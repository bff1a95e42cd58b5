package org.sintra.bench.suite;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.sintra.cli.bench.Conductor;
import org.sintra.cli.bench.Figures;
import org.sintra.cli.bench.Sintra;
import org.sintra.cli.io.ChannelKind;
import org.sintra.cli.load.Load;
import org.sintra.cli.load.Mishap;
import org.sintra.cli.load.Setup;
import org.sintra.internal.group.Durability;

/** One group under one condition after another. */
record Studies(Lab lab) {
    /** As a part of the full throughput. */
    private static final double MODERATE = 0.25;

    private static final ImmutableList<Double> CURVE = ImmutableList.of(0.01, 0.1, MODERATE, 0.5, 0.7, 0.85);
    private static final ImmutableList<Integer> DELAYS_MILLIS = ImmutableList.of(0, 50, 100, 200);
    private static final int USUAL_DELAY_MILLIS = 50;

    /** A party can be killed only once, so each load has a group of its own. */
    void faults(Plots plots) throws IOException, InterruptedException {
        try (Conductor group = lab.warm(new Sintra(), Lab.usual(ChannelKind.ATOMIC), Lab.SMALL)) {
            Load full = lab.full(group, Lab.SMALL);
            for (Mishap fault : List.of(Mishap.STUTTER, Mishap.FREEZE, Mishap.KILL)) {
                double normal = Lab.measure("normal", group, full).messagesPerSecond();
                double afflicted =
                        Lab.measure(fault.toString(), group, full.with(fault)).messagesPerSecond();
                Lab.report("%s at full load: ratio %s", fault, afflicted / normal);
            }
        }
        try (Conductor group = lab.warm(new Sintra(), Lab.usual(ChannelKind.ATOMIC), Lab.SMALL)) {
            Load full = lab.full(group, Lab.SMALL);
            double most = Lab.measure("normal", group, full).messagesPerSecond();
            List<Figures> curve = new ArrayList<>();
            for (double part : Lists.reverse(CURVE)) {
                curve.add(Lab.measure(part + " of that", group, full.atRate(part * most)));
            }
            plots.latencyAgainstThroughput(curve);
            // The victim sends nothing, so that the load stays the same.
            Load moderate = full.atRate(MODERATE * most).from(group.setup().running() - 1);
            List<Figures> afflicted = new ArrayList<>();
            for (Mishap fault : List.of(Mishap.STUTTER, Mishap.FREEZE, Mishap.KILL)) {
                afflicted.add(Lab.measure(fault + " at moderate load", group, moderate.with(fault)));
            }
            plots.deliveriesThroughFaults(afflicted);
        }
    }

    void memory() throws IOException, InterruptedException {
        try (Conductor group = Conductor.start(new Sintra(), Lab.usual(ChannelKind.ATOMIC), List.of())) {
            Figures first = Lab.measure("one run", group, Load.full(group.setup(), Lab.LARGE, 0, lab.seconds()));
            Figures later = Lab.measure("nine more", group, Load.full(group.setup(), Lab.LARGE, 0, 9 * lab.seconds()));
            Lab.report(
                    "live heap after ten times the run: ratio %s",
                    later.liveHeapMegabytes() / first.liveHeapMegabytes());
        }
    }

    /** The paper's Table 1, and the atomic channel under load on slow links. */
    void delays() throws IOException, InterruptedException {
        for (ChannelKind channel : ChannelKind.values()) {
            Setup setup = new Setup(4, 0, channel, true, Durability.SYNC, 0, true);
            try (Conductor group = lab.warm(new Sintra(), setup, Lab.SMALL)) {
                for (int delay : DELAYS_MILLIS) {
                    Lab.measure(
                            channel + ", one at a time, round trip " + 2 * delay + " ms",
                            group,
                            lab.oneAtATime(group).delayedBy(delay).withInFlight(1));
                }
                if (channel == ChannelKind.ATOMIC) {
                    underLoad(group);
                }
            }
        }
    }

    void scaling() throws IOException, InterruptedException {
        for (int parties : List.of(4, 7, 10, 16)) {
            Setup setup = new Setup(parties, 0, ChannelKind.ATOMIC, true, Durability.SYNC, 0, false);
            try (Conductor group = lab.warm(new Sintra(), setup, Lab.SMALL)) {
                Lab.measure("n = " + parties, group, lab.full(group, Lab.SMALL));
            }
        }
    }

    private void underLoad(Conductor group) throws IOException, InterruptedException {
        for (int size : List.of(Lab.SMALL, Lab.LARGE)) {
            Load full = lab.full(group, size).delayedBy(0);
            double near = Lab.measure(size + " B, no delay", group, full).messagesPerSecond();
            double far = Lab.measure(size + " B, delayed", group, full.delayedBy(USUAL_DELAY_MILLIS))
                    .messagesPerSecond();
            Figures moderate = Lab.measure(
                    size + " B, delayed, moderate load",
                    group,
                    full.delayedBy(USUAL_DELAY_MILLIS).atRate(MODERATE * near));
            Lab.report(
                    "%s B on links of %s ms: throughput ratio %s, median of %s delays at moderate load",
                    size,
                    USUAL_DELAY_MILLIS,
                    far / near,
                    moderate.latencyMillis().p50() / USUAL_DELAY_MILLIS);
        }
    }
}
