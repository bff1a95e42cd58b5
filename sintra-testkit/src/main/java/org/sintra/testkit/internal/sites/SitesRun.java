package org.sintra.testkit.internal.sites;

import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.service.internal.site.SiteEvent;
import org.sintra.service.internal.site.SiteLimits;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.run.Plan;
import org.sintra.testkit.internal.run.Tale;
import org.sintra.testkit.internal.run.Workload;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.service.Chronicle;
import org.sintra.testkit.internal.service.HashChain;
import org.sintra.testkit.internal.service.ServiceScenario;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/**
 * Two to five sites, each with t faulty servers, through partitions and restarts, all drawn from a seed. It makes all the checks of a flat service across the sites: one
 * order, exactly once, linearizability, and an end to every call. Unless a site stays cut off, all must also fall silent in the end.
 */
public final class SitesRun {
    private static final long SECOND = 1000 * Timeline.MILLISECOND;
    private static final long STORM_MICROS = 20 * SECOND;
    private static final long MAX_MICROS = 1200 * SECOND;

    /** How a run went. */
    public record Result(long seed, Optional<Violation> violation, Multiset<Enum<?>> feats) implements Tale {}

    private final Random random;
    private final Federation federation;
    private final Chronicle chronicle;

    /** The site that is cut off for good, or −1. */
    private final int lost;

    private SitesRun(long seed, @Nullable Consumer<String> tracer) {
        this.random = Plan.randomFor(seed, "sites");
        List<Federation.Shape> shapes = Stream.generate(this::shape)
                .limit(pick(List.of(2, 3, 3, 3, 3, 3, 4, 5)))
                .toList();
        this.federation = new Federation(random, shapes, pick(List.of(0.1, 10.0)), tracer);
        this.chronicle = new Chronicle(HashChain.subject(8, 64), pick(List.of(2, 64, 64)));
        this.lost = shapes.size() > 2 && random.nextInt(4) == 0 ? random.nextInt(2) : -1;
    }

    public static List<Enum<?>> feats() {
        return List.of(SiteEvent.values());
    }

    /** {@code tracer}, if there is one, takes a line for all that happens. */
    public static Result run(long seed, @Nullable Consumer<String> tracer) {
        SitesRun run = new SitesRun(seed, tracer);
        try {
            run.play();
            return new Result(seed, Optional.empty(), run.federation.feats);
        } catch (Violation broken) {
            return new Result(seed, Optional.of(broken), run.federation.feats);
        }
    }

    /** As often as not, the first representatives and receivers are the Byzantine servers. */
    private Federation.Shape shape() {
        Quorums quorums = random.nextInt(12) == 0 ? new Quorums(7, 2) : new Quorums(4, 1);
        int first = random.nextBoolean() ? 0 : random.nextInt(quorums.allButFaulty());
        return new Federation.Shape(
                quorums,
                PartySet.where(quorums.parties(), party -> party >= first && party < first + quorums.faults()));
    }

    private void play() {
        List<Misbehaviour> ways = Stream.of(Misbehaviour.values())
                .filter(way -> way.isByzantine() && way != Misbehaviour.FLOOD && Workload.SERVICE.isOpenTo(way))
                .toList();
        for (World world : federation.worlds) {
            world.nodes().stream()
                    .filter(node -> !node.isHonest() && random.nextInt(4) == 0)
                    .toList()
                    .forEach(pick(ways)::possess);
            for (int left = random.nextInt(3); left > 0; left--) {
                List<SimulatedNode> victims =
                        random.nextInt(3) == 0 ? world.honestNodes() : List.of(pick(world.honestNodes()));
                Consumer<SimulatedNode> way =
                        random.nextInt(3) == 0 ? SimulatedNode::restartWhileWriting : SimulatedNode::restart;
                inTheStorm(() -> victims.forEach(way));
            }
        }
        planPartitions();
        federation.start(
                chronicle,
                new SiteLimits(pick(List.of(100, 400, 4096)), pick(List.of(0L, 500L, 1L << 20))),
                false,
                Schedules.RANDOM::in);
        federation.services.forEach(service -> service.planCalls(STORM_MICROS / Timeline.MILLISECOND));
        List<ServiceScenario> survivors = IntStream.range(0, federation.services.size())
                .filter(site -> site != lost)
                .mapToObj(federation.services::get)
                .toList();
        federation.runUntil(
                () -> lost >= 0
                        && federation.timeline.now() > 2 * STORM_MICROS
                        && survivors.stream().allMatch(ServiceScenario::isComplete),
                MAX_MICROS);
        survivors.forEach(ServiceScenario::checkComplete);
        Violation.unless(federation.timeline.now() <= MAX_MICROS, "progress: the sites never fall silent");
        chronicle.check();
    }

    private void planPartitions() {
        int sites = federation.worlds.size();
        for (int left = random.nextInt(5); left > 0; left--) {
            int one = random.nextInt(sites);
            int other = random.nextInt(sites);
            IntConsumer change =
                    random.nextInt(3) == 0 ? by -> federation.cut(one, other, by) : by -> federation.isolate(one, by);
            inTheStorm(() -> {
                change.accept(1);
                inTheStorm(() -> change.accept(-1));
            });
        }
        if (lost >= 0) {
            inTheStorm(() -> federation.isolate(lost, 1));
        }
    }

    private void inTheStorm(Runnable action) {
        federation.timeline.after(1 + random.nextLong(STORM_MICROS), action);
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
