package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.scenario.FifoScenario;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.WorldSettings;

/** The rules of the reliable and the consistent channel, each in a run with equal delays. */
class FifoRulesTest {
    private static final Duration HEDGE = WorldSettings.USUAL.hedgeDelay();
    private static final long AMPLE = ChannelScenario.AMPLE_RETENTION_BYTES;
    private static final long DELAY = Schedules.EVEN_DELAY;
    private static final long IDLE = 100 * DELAY;
    private static final Bytes MESSAGE = Bytes.utf8("message");

    @ParameterizedTest
    @CsvSource({
        "RELIABLE_CHANNEL, 4, 2",
        "RELIABLE_CHANNEL, 7, 2",
        "CONSISTENT_CHANNEL, 4, 3",
        "CONSISTENT_CHANNEL, 7, 3"
    })
    void anIdleChannelDeliversInFewDelaysWithoutWaitingForASilentParty(InstanceKind kind, int parties, double delays) {
        List<Double> latencies = new ArrayList<>();
        run(Runs.even(parties, HEDGE, Map.of(3, Misbehaviour.SILENCE)), kind, AMPLE, () -> 0, user -> {
            SimulatedNode node = user.node();
            if (node.party() == 1) {
                node.after(IDLE, () -> user.send(MESSAGE));
            } else if (node.isHonest()) {
                user.onDelivery(
                        () -> latencies.add((double) (node.world().timeline().now() - IDLE) / DELAY));
            }
        });

        assertThat(latencies).hasSize(parties - 2).containsOnly(delays);
    }

    /** A batch, an echo, a certificate and an acknowledgement for each peer; on a reliable channel the echo goes to all. */
    @ParameterizedTest
    @CsvSource({
        "CONSISTENT_CHANNEL, 4, 12",
        "CONSISTENT_CHANNEL, 10, 36",
        "RELIABLE_CHANNEL, 4, 21",
        "RELIABLE_CHANNEL, 10, 117"
    })
    void aBatchCostsPacketsLinearInTheGroupOnlyOnAConsistentChannel(InstanceKind kind, int parties, int packets) {
        List<Message> sent = new ArrayList<>();
        run(Runs.even(parties, HEDGE, Map.of()), kind, AMPLE, () -> 0, user -> {
            if (user.node().party() == 1) {
                user.node()
                        .world()
                        .wiretap(transfer ->
                                transfer.contents().flatMap(Contents::message).ifPresent(sent::add));
                user.node().after(IDLE, () -> user.send(MESSAGE));
            }
        });

        assertThat(sent)
                .filteredOn(message -> !(message instanceof FifoMessage.Status))
                .hasSize(packets);
    }

    @ParameterizedTest
    @EnumSource(names = {"SILENCE", "FALSE_SUPPLIES"})
    void aLatecomerGetsALongHistoryInFewDelaysWhateverOnePeerDoes(Misbehaviour way) {
        int count = 80;
        long late = 20 * IDLE;
        long[] caughtUpAt = {0};
        var openings = LongStream.of(0, 0, 0, 0, 0, 0, late).iterator();
        Plan even = Runs.even(7, HEDGE, Map.of(0, way));
        // With no room for early messages, all must be pulled.
        WorldSettings forgetful = new WorldSettings(even.settings().pipeBytes(), 0, HEDGE);
        Plan plan = new Plan(1, even.quorums(), even.workload(), even.schedule(), forgetful, even.faulty());
        Outcome outcome = run(plan, InstanceKind.CONSISTENT_CHANNEL, AMPLE, openings::nextLong, user -> {
            SimulatedNode node = user.node();
            if (node.party() == 1 || node.party() == 2) {
                sendEvery(user, DELAY, count / 2, Bytes.wrap(new byte[125_000]));
            } else if (node.party() == 6) {
                user.onDelivery(() -> caughtUpAt[0] = node.world().timeline().now());
            }
        });

        assertThat(caughtUpAt[0] - late).isBetween(DELAY, 50 * DELAY);
        assertThat(outcome.events().count(Event.LANE_PULL)).isBetween(5, 20);
    }

    /** Party 2 has dropped party 1's second batch, which needs its echo, and party 3 keeps it far behind in another lane. */
    @Test
    void aPartyThatIsKeptBehindInOneLaneStillEchoesTheOthers() {
        long floodEnd = 260 * DELAY;
        long[] echoedAt = {0};
        var openings = LongStream.of(0, 0, 50 * DELAY, 0).iterator();
        Plan even = Runs.even(4, HEDGE, Map.of(3, Misbehaviour.SILENCE));
        WorldSettings forgetful = new WorldSettings(even.settings().pipeBytes(), 0, HEDGE);
        Plan plan = new Plan(1, even.quorums(), even.workload(), even.schedule(), forgetful, even.faulty());
        Schedule slowPulls = transfer -> {
            Message message = messageIn(transfer.packet());
            return DELAY * (message instanceof FifoMessage.Reply ? 50 : message instanceof FifoMessage.Pull ? 15 : 1);
        };
        Consumer<ChannelUser> script = user -> {
            SimulatedNode node = user.node();
            if (node.party() == 1) {
                sendEvery(user, 20 * DELAY, 2, MESSAGE);
                node.world().wiretap(transfer -> {
                    if (transfer.from().party() == 2 && echoesSecondBatchOfLaneOne(transfer.packet())) {
                        echoedAt[0] = node.world().timeline().now();
                    }
                });
            } else if (node.party() == 3) {
                node.setFilter((link, packet) ->
                        link.peer() == 2 || echoesSecondBatchOfLaneOne(packet) ? List.of() : List.of(packet));
                user.evadePacing();
                sendEvery(user, DELAY / 6, (int) (6 * floodEnd / DELAY), MESSAGE);
            }
        };

        Runs.assertClean(Simulation.run(
                plan,
                world -> new FifoScenario(
                        world, "test", InstanceKind.CONSISTENT_CHANNEL, AMPLE, openings::nextLong, script),
                world -> slowPulls,
                null));

        assertThat(echoedAt[0]).isBetween(DELAY, floodEnd);
    }

    @Test
    void messagesThatComeFasterThanRsaSharesAreMadeShareBatches() {
        int count = 200;
        long[] lastDeliveryAt = {0};
        Plan even = Runs.even(4, HEDGE, Map.of());
        Plan plan = new Plan(
                1,
                even.quorums(),
                even.workload(),
                even.schedule(),
                even.settings().withRsa(true),
                even.faulty());
        Schedule slowWorkers = new Schedule() {
            @Override
            public long delay(Transfer transfer) {
                return DELAY;
            }

            @Override
            public long work() {
                return DELAY;
            }

            @Override
            public long sync() {
                return 0;
            }
        };
        Consumer<ChannelUser> script = user -> {
            if (user.node().party() == 0) {
                sendEvery(user, DELAY / 20, count, MESSAGE);
            }
            user.onDelivery(
                    () -> lastDeliveryAt[0] = user.node().world().timeline().now());
        };

        Runs.assertClean(Simulation.run(
                plan,
                world -> new FifoScenario(world, "test", InstanceKind.RELIABLE_CHANNEL, AMPLE, () -> 0, script),
                world -> slowWorkers,
                null));

        assertThat(lastDeliveryAt[0]).isBetween(DELAY, count * DELAY);
    }

    @ParameterizedTest
    @CsvSource({"10, 4", "200000, 12"})
    void onlySmallBatchesWaitForEarlierOnes(int size, int sentAtOnce) {
        List<Integer> kept = new ArrayList<>();

        run(Runs.even(4, HEDGE, Map.of()), InstanceKind.RELIABLE_CHANNEL, AMPLE, () -> 0, user -> {
            SimulatedNode node = user.node();
            if (node.party() == 1) {
                node.after(IDLE, () -> Runs.sendAsFastAsTaken(user, 12, Bytes.wrap(new byte[size])));
                node.after(IDLE + DELAY, () -> kept.add(user.outboxSize()));
            }
        });

        // Each is kept with the sender's own echo of it, beside one message that is no batch's.
        assertThat(kept).containsExactly(2 * sentAtOnce + 1);
    }

    @Test
    void aReplyWhosePacketsAllComeTwiceIsStillUsed() {
        Schedule stutter = new Schedule() {
            @Override
            public long delay(Transfer transfer) {
                return DELAY;
            }

            @Override
            public boolean duplicates(Transfer transfer) {
                return true;
            }
        };
        Outcome outcome = Runs.assertClean(Simulation.run(
                Runs.even(4, HEDGE, Map.of(0, Misbehaviour.PICKY_SENDING)),
                world -> new FifoScenario(
                        world,
                        "test",
                        InstanceKind.RELIABLE_CHANNEL,
                        AMPLE,
                        () -> 0,
                        user -> sendEvery(user, 1, 5, MESSAGE)),
                world -> stutter,
                null));

        assertThat(outcome.events()).contains(Event.LANE_PULL);
    }

    @Test
    void aStoppedPeerCostsNeitherMemoryNorDiskAsTheHistoryGrows() {
        List<long[]> costs = new ArrayList<>();
        for (int count : List.of(100, 1000)) {
            long[] most = new long[2];
            run(
                    Runs.even(4, HEDGE, Map.of(3, Misbehaviour.SILENCE)),
                    InstanceKind.RELIABLE_CHANNEL,
                    32_768,
                    () -> 0,
                    user -> {
                        if (user.node().party() == 0) {
                            sendEvery(user, DELAY, count, MESSAGE);
                            user.onDelivery(() -> {
                                most[0] = Math.max(most[0], user.outboxSize());
                                most[1] = Math.max(most[1], user.node().diskBytes());
                            });
                        }
                    });
            costs.add(most);
        }

        assertThat(costs.get(1)[0]).isEqualTo(costs.get(0)[0]);
        assertThat(costs.get(1)[1]).isLessThan(2 * costs.get(0)[1]);
    }

    private static @Nullable Message messageIn(Bytes packet) {
        try {
            return Contents.decode(packet, 4).message().orElse(null);
        } catch (MalformedException e) {
            throw new AssertionError(e);
        }
    }

    private static boolean echoesSecondBatchOfLaneOne(Bytes packet) {
        return messageIn(packet) instanceof FifoMessage.Echo echo
                && echo.mark().lane() == 1
                && echo.mark().number() == 2;
    }

    private static void sendEvery(ChannelUser user, long interval, int count, Bytes message) {
        for (int i = 0; i < count; i++) {
            user.node().after(i * interval, () -> user.send(message));
        }
    }

    private static Outcome run(
            Plan plan, InstanceKind kind, long retentionBytes, LongSupplier openingTime, Consumer<ChannelUser> script) {
        return Runs.assertClean(Simulation.run(
                plan, world -> new FifoScenario(world, "test", kind, retentionBytes, openingTime, script), null));
    }
}
