package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Replay;
import org.sintra.channel.internal.atomic.ChannelMessage.Reply;
import org.sintra.channel.internal.atomic.ChannelMessage.Status;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Message;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.scenario.Scenario;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.Filter;
import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;
import org.sintra.testkit.internal.world.WorldSettings;

/** A party that is behind catches up while the load goes on, at little cost, whatever one peer does. */
class CatchUpTest {
    private static final ChannelSettings SETTINGS = new ChannelSettings(true, ChannelScenario.AMPLE_RETENTION_BYTES);
    private static final long DELAY = Schedules.EVEN_DELAY;
    private static final long SECOND = 1000 * Timeline.MILLISECOND;
    private static final int LAGGARD = 3;

    /** What a run saw of the laggard. */
    private static final class Seen {
        long bytesReceived;
        long lastDelivery;
        int resends;
        final Multiset<Tip> supplied = HashMultiset.create();

        void onSent(Transfer transfer) {
            if (transfer.to().party() == LAGGARD) {
                bytesReceived += transfer.packet().size();
                if (transfer.contents().flatMap(Contents::message).orElse(null) instanceof Supply supply) {
                    supply.batches().forEach(batch -> supplied.add(batch.tip()));
                }
            }
        }
    }

    /** Party 1 sends, and the laggard opens the channel late, with nothing held for it. */
    private static Seen run(
            Map<Integer, Misbehaviour> faulty,
            long absence,
            Function<World, Schedule> schedule,
            Consumer<ChannelUser> script) {
        Plan usual = Runs.even(4, WorldSettings.USUAL.hedgeDelay(), faulty);
        Seen seen = new Seen();
        Iterator<Long> openingTimes = List.of(0L, 0L, 0L, absence).iterator();
        Function<World, Scenario> scenario = world -> {
            world.wiretap(seen::onSent);
            return new ChannelScenario(world, "behind", SETTINGS, openingTimes::next, (all, user) -> {
                if (user.node().party() == LAGGARD) {
                    user.onDelivery(() -> seen.lastDelivery = world.timeline().now());
                }
                script.accept(user);
            });
        };
        seen.resends = Runs.assertClean(Simulation.run(usual, scenario, schedule, null))
                .events()
                .count(Event.RESEND);
        return seen;
    }

    private static void send(ChannelUser user, int count, int bytes, long interval) {
        for (int i = 0; i < count && user.node().party() == 1; i++) {
            Bytes payload = Bytes.wrap(Arrays.copyOf(Ints.toByteArray(i), bytes));
            user.node().after(i * interval, () -> user.send(payload));
        }
    }

    /** Each packet to the laggard occupies its link for a time. */
    private static Schedule narrowLinks(World world, ToLongFunction<Transfer> occupancy) {
        Map<Link, Long> busyUntil = new HashMap<>();
        return transfer -> {
            long now = world.timeline().now();
            long busy = transfer.to().party() == LAGGARD ? occupancy.applyAsLong(transfer) : 0;
            return DELAY
                    - now
                    + busyUntil.compute(
                            new Link(transfer.from().party() + 4 * transfer.to().party(), transfer.traffic()),
                            (link, until) -> Math.max(now, until == null ? 0 : until) + busy);
        };
    }

    @Test
    void slowLinksAreNotFilledWithCopies() {
        int count = 200;
        int bytes = 100_000;
        Seen seen = run(
                Map.of(),
                0,
                world -> narrowLinks(world, transfer -> transfer.packet().size() * 2L / 3),
                user -> send(user, count, bytes, SECOND / 10));

        assertThat(seen.lastDelivery)
                .as("the end, with 1 MB/s of load and links of 1.5 MB/s")
                .isLessThan(21 * SECOND);
        assertThat(seen.bytesReceived).isLessThan(2L * count * bytes);
    }

    @Test
    void aPartyThatWasAwayCatchesUpBeforeTheLoadEnds() {
        int count = 300;
        int bytes = 100_000;
        Seen seen = run(
                Map.of(),
                12 * SECOND,
                world -> narrowLinks(world, transfer -> transfer.packet().size() * 2L / 5),
                user -> send(user, count, bytes, SECOND / 10));

        assertThat(seen.lastDelivery).isLessThan(31 * SECOND);
        assertThat(seen.bytesReceived).isLessThan(3L * count * bytes);
    }

    @Test
    void aPartyThatIsFarBehindDoesNotAskForTheLiveLoadAgain() {
        Seen seen = run(
                Map.of(),
                3 * SECOND,
                world -> narrowLinks(world, transfer -> transfer.packet().size() / 12L),
                user -> send(user, 200, 250_000, SECOND / 32));
        assertThat(seen.resends).isLessThan(5);
        assertThat(seen.supplied.size())
                .as("the batches supplied, with their copies")
                .isLessThan(seen.supplied.elementSet().size() * 5 / 4);
    }

    @Test
    void aPartyThatIsFarBehindIsSparedTheLiveLoadUntilItsVoteIsNeeded() {
        int bytes = 250_000;
        long[] streamedBytes = {0};
        // The laggard soon hears no more votes or statuses. When it does again, party 0 falls silent for good.
        Function<World, Schedule> schedule = world -> {
            world.wiretap(transfer -> {
                if (transfer.to().party() == LAGGARD
                        && world.timeline().now() < 4 * SECOND
                        && transfer.traffic() == Traffic.BULK) {
                    streamedBytes[0] += transfer.packet().size();
                }
            });
            return transfer -> transfer.to().party() == LAGGARD
                            && transfer.traffic() == Traffic.VOTES
                            && world.timeline().now() > SECOND / 5
                    ? Math.max(DELAY, 4 * SECOND - world.timeline().now())
                    : DELAY;
        };
        run(Map.of(0, Misbehaviour.SILENCE), 0, schedule, user -> {
            send(user, 140, bytes, SECOND / 32);
            Timeline time = user.node().world().timeline();
            if (user.node().party() == 0) {
                user.node().setFilter((link, packet) -> time.now() < 4 * SECOND ? List.of(packet) : List.of());
            }
        });
        assertThat(streamedBytes[0])
                .as("of the 32 MB that were ordered without it")
                .isLessThan(22_000_000);
    }

    @Test
    void theNextReplayIsOnItsWayWhileOneIsUsed() {
        long delays = delaysToReplay(Map.of(), user -> {});
        assertThat(delays).isLessThan(40);
    }

    @Test
    void aPeerThatLiesAboutTheEndOfItsReplayIsPassedOver() {
        for (long shift : new long[] {5, Long.MAX_VALUE / 2}) {
            long delays = delaysToReplay(Map.of(0, Misbehaviour.SILENCE), user -> {
                if (user.node().party() == 0) {
                    user.node().setFilter(shiftEnds(shift));
                }
            });
            assertThat(delays).as("with ends that are off by %s", shift).isLessThan(80);
        }
    }

    /** The message delays in which the laggard gets 30 MB, over links that carry 1 MB in each. */
    private static long delaysToReplay(Map<Integer, Misbehaviour> faulty, Consumer<ChannelUser> script) {
        long absence = 20 * SECOND;
        Seen seen = run(
                faulty,
                absence,
                world -> narrowLinks(world, transfer -> transfer.packet().size() * DELAY / 1_000_000),
                script.andThen(user -> send(user, 120, 250_000, 5 * DELAY)));
        return (seen.lastDelivery - absence) / DELAY;
    }

    @Test
    void aPeerThatTricklesDecisionsIsPassedOver() {
        long absence = 30 * SECOND;
        Seen seen = run(Map.of(0, Misbehaviour.SILENCE), absence, world -> transfer -> DELAY, user -> {
            send(user, 300, 4, 5 * DELAY);
            if (user.node().party() == 0) {
                user.node().setFilter(trickle(user.node()));
            }
        });

        assertThat(seen.lastDelivery - absence).isLessThan(SECOND);
    }

    @Test
    void aStatusGetsThroughALinkThatIsSlowerThanTheVotes() {
        List<Long> statusTimes = new ArrayList<>();
        Plan usual = Runs.even(4, WorldSettings.USUAL.hedgeDelay(), Map.of());
        Plan plan = new Plan(
                1,
                usual.quorums(),
                usual.workload(),
                usual.schedule(),
                new WorldSettings(
                        1, Limits.EARLY_BYTES_PER_PEER, usual.settings().hedgeDelay()),
                usual.faulty());
        Function<World, Scenario> scenario = world -> {
            world.wiretap(transfer -> {
                if (transfer.to().party() == LAGGARD
                        && transfer.contents().flatMap(Contents::message).orElse(null) instanceof Status) {
                    statusTimes.add(world.timeline().now());
                }
            });
            return new ChannelScenario(world, "slow", SETTINGS, () -> 0, (all, user) -> send(user, 300, 4, DELAY));
        };
        Runs.assertClean(Simulation.run(
                plan, scenario, world -> transfer -> transfer.to().party() == LAGGARD ? 20 * DELAY : DELAY / 10, null));

        assertThat(statusTimes.get(0)).isLessThan(SECOND);
    }

    private static Filter shiftEnds(long shift) {
        return (link, packet) -> {
            try {
                Contents contents = Contents.decode(packet, 4);
                return List.of(
                        contents.message().orElse(null) instanceof More more
                                ? new Contents(contents.envelope(), Optional.of(new More(more.slot() + shift))).encode()
                                : packet);
            } catch (MalformedException e) {
                throw new AssertionError(e);
            }
        };
    }

    /** Votes as it should, but lets one slot of a replay through just before each wait is over. */
    private static Filter trickle(SimulatedNode node) {
        long[] due = {0};
        return (link, packet) -> {
            try {
                Message message = Contents.decode(packet, 4).message().orElse(null);
                if (!(message instanceof Reply)) {
                    return List.of(packet);
                }
                long now = node.world().timeline().now();
                due[0] = Math.max(due[0], now) + (message instanceof Replay ? 35 * Timeline.MILLISECOND : 0);
                node.after(due[0] - now, () -> node.inject(link, packet));
                return List.of();
            } catch (MalformedException e) {
                throw new AssertionError(e);
            }
        };
    }
}
