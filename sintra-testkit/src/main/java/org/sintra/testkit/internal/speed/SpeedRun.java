package org.sintra.testkit.internal.speed;

import com.google.common.primitives.Longs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.adversary.Flood;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.run.Plan;
import org.sintra.testkit.internal.run.Simulation;
import org.sintra.testkit.internal.run.Workload;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.scenario.Scenario;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;
import org.sintra.testkit.internal.world.WorldSettings;

/** One run under a steady load, with all of the simulator's checks. */
public final class SpeedRun {
    /** Makes a run's memory independent of its length. */
    private static final long RETENTION_BYTES = 64 << 20;

    /** Some 2,000 packets a second, for longer than any run. */
    private static final int FLOOD_PACKETS = 10_000;

    private final World world;
    private final Load load;
    private final long endMicros;
    private final LongSummaryStatistics latencies = new LongSummaryStatistics();
    private long lastDeliveryMicros;
    private long sent;
    private long bytes;

    private SpeedRun(World world, Load load) {
        this.world = world;
        this.load = load;
        this.endMicros = TimeUnit.MICROSECONDS.convert(load.length());
        world.wiretap(transfer -> bytes += transfer.packet().size());
    }

    /** The ways of being faulty that have any effect on an atomic channel. */
    public static List<Misbehaviour> ways() {
        return Arrays.stream(Misbehaviour.values())
                .filter(way -> !way.isForFifoChannelsOnly())
                .toList();
    }

    /** The last t parties misbehave, if a way is given. The seed picks among the variants of that way. */
    public static Speed measure(int parties, Optional<Misbehaviour> way, Load load, long seed) {
        Quorums quorums = new Quorums(parties, Quorums.mostFaults(parties));
        SortedMap<Integer, Misbehaviour> faulty = new TreeMap<>();
        way.ifPresent(
                each -> IntStream.range(quorums.allButFaulty(), parties).forEach(party -> faulty.put(party, each)));
        List<SpeedRun> run = new ArrayList<>();
        Simulation.run(
                        new Plan(seed, quorums, Workload.ATOMIC_CHANNEL, Schedules.EVEN, WorldSettings.USUAL, faulty),
                        world -> {
                            run.add(new SpeedRun(world, load));
                            if (way.equals(Optional.of(Misbehaviour.FLOOD))) {
                                faulty.keySet()
                                        .forEach(party ->
                                                Flood.possess(world.nodes().get(party), FLOOD_PACKETS));
                            }
                            return run.get(0).scenario("speed " + seed);
                        },
                        world -> new Uplinks(world, load.uplinkBytesPerSecond()),
                        null)
                .violation()
                .ifPresent(violation -> {
                    throw violation;
                });
        return run.get(0).speed();
    }

    private Scenario scenario(String name) {
        return new ChannelScenario(
                world,
                name,
                new ChannelSettings(true, RETENTION_BYTES),
                () -> 0,
                (scenario, user) -> new Source(user).start());
    }

    private Speed speed() {
        return new Speed(
                latencies.getCount() * 1e6 / lastDeliveryMicros,
                latencies.getAverage() / Timeline.MILLISECOND,
                (double) bytes / sent,
                (double) world.ledger().signatureChecks() / sent);
    }

    /** One node's application. */
    private final class Source {

        private final ChannelUser user;
        private final int party;

        /** When each of its undelivered messages was sent. */
        private final Deque<Long> underWay = new ArrayDeque<>();

        private long delivered;

        Source(ChannelUser user) {
            this.user = user;
            this.party = user.node().party();
        }

        void start() {
            if (party < world.quorums().allButFaulty()) {
                user.onDelivery(this::onDelivery);
            }
            if (load.rate() > 0) {
                user.node().after(world.random().nextLong((long) (1e6 / load.rate())), () -> sendEvery(load.rate()));
            } else if (party < world.quorums().allButFaulty()) {
                fillWindow();
            } else {
                // A faulty party's messages may never be delivered, so it goes by what its line carries.
                sendEvery(load.uplinkBytesPerSecond() / (world.parties() - 1) / load.size());
            }
        }

        private void sendEvery(double rate) {
            if (world.timeline().now() < endMicros) {
                send();
                user.node().after((long) (1e6 / rate), () -> sendEvery(rate));
            }
        }

        private void fillWindow() {
            while (world.timeline().now() < endMicros && underWay.size() < ChannelLimits.WINDOW_BYTES / load.size()) {
                send();
            }
        }

        private void send() {
            underWay.add(world.timeline().now());
            user.send(Bytes.wrap(Arrays.copyOf(Longs.toByteArray(sent++), load.size())));
        }

        private void onDelivery() {
            long now = world.timeline().now();
            for (; delivered < user.ordered(); delivered++) {
                latencies.accept(now - underWay.removeFirst());
                lastDeliveryMicros = now;
            }
            if (load.rate() == 0) {
                fillWindow();
            }
        }
    }
}
