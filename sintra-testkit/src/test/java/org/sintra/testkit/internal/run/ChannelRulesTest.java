package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.machine.Event;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;
import org.sintra.testkit.internal.world.WorldSettings;

/** The atomic channel's rules, each in a run with equal delays. */
class ChannelRulesTest {
    private static final ChannelSettings FAST = new ChannelSettings(true, ChannelScenario.AMPLE_RETENTION_BYTES);
    private static final Duration HEDGE = WorldSettings.USUAL.hedgeDelay();
    private static final long DELAY = Schedules.EVEN_DELAY;
    private static final long IDLE = 100 * DELAY;
    private static final Bytes MESSAGE = Bytes.utf8("message");

    /** The delays that each correct node waits for one message from party 1, sent on an idle channel. */
    private static List<Double> latencies(Plan plan, ChannelSettings settings) {
        List<Double> latencies = new ArrayList<>();
        Runs.onChannel(plan, settings, (scenario, user) -> {
            SimulatedNode node = user.node();
            if (node.party() == 1) {
                node.after(IDLE, () -> user.send(MESSAGE));
            }
            if (node.isHonest()) {
                user.onDelivery(
                        () -> latencies.add((double) (node.world().timeline().now() - IDLE) / DELAY));
            }
        });
        return latencies;
    }

    private static void sendEvery(ChannelUser user, long interval, int count) {
        for (int i = 0; i < count; i++) {
            user.node().after(i * interval, () -> user.send(MESSAGE));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 7})
    void anIdleChannelDeliversInFourDelays(int parties) {
        assertThat(latencies(Runs.even(parties, HEDGE, Map.of()), FAST))
                .hasSize(parties)
                .containsOnly(4.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 7})
    void aHedgeDelayOfZeroDoesNotSpoilTheFastPath(int parties) {
        assertThat(latencies(Runs.even(parties, Duration.ZERO, Map.of()), FAST))
                .hasSize(parties)
                .containsOnly(4.0);
    }

    @Test
    void aSilentPartyThatDoesNotLeadCostsNothing() {
        assertThat(latencies(Runs.even(4, HEDGE, Map.of(3, Misbehaviour.SILENCE)), FAST))
                .containsExactly(4.0, 4.0, 4.0);
    }

    @ParameterizedTest
    @CsvSource({"4, 80", "4, 0", "5, 80", "5, 0", "7, 80", "7, 0"})
    void aSilentLeaderOnlyDelaysTheMessage(int parties, long hedgeMillis) {
        Plan plan = Runs.even(parties, Duration.ofMillis(hedgeMillis), Map.of(0, Misbehaviour.SILENCE));
        double hedge = (double) hedgeMillis * Timeline.MILLISECOND / DELAY;
        assertThat(latencies(plan, FAST)).hasSize(parties - 1).containsOnly(hedge + 10);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 7})
    void withoutTheFastPathThereIsNoHedgeDelay(int parties) {
        Plan plan = Runs.even(parties, Duration.ofHours(1), Map.of());
        assertThat(latencies(plan, new ChannelSettings(false, ChannelScenario.AMPLE_RETENTION_BYTES)))
                .hasSize(parties)
                .containsOnly(10.0);
    }

    @Test
    void aSenderThatKeepsUpWithItsLaneDoesNotFillTheWindowWithSmallBatches() {
        Outcome outcome = Runs.onChannel(Runs.even(4, HEDGE, Map.of()), FAST, (scenario, user) -> {
            if (user.node().party() == 1) {
                Runs.sendAsFastAsTaken(user, 100, MESSAGE);
            }
        });

        // A party takes at most four steps in a slot, and four nodes count each slot.
        assertThat(outcome.events().count(Event.FAST_SLOT)).isGreaterThanOrEqualTo(4 * 100 / 4);
    }

    @Test
    void aDeadLeaderSitsOutForLongerAndLonger() {
        Outcome outcome =
                Runs.onChannel(Runs.even(4, HEDGE, Map.of(0, Misbehaviour.SILENCE)), FAST, (scenario, user) -> {
                    if (user.node().party() == 1) {
                        sendEvery(user, 40 * DELAY, 100);
                    }
                });
        // It leads slot 0, and again after 8, 16 and 32 slots off. Three nodes count each slot.
        assertThat(outcome.events().count(Event.SLOW_SLOT)).isEqualTo(3 * 4);
        assertThat(outcome.events().count(Event.FAST_SLOT)).isEqualTo(3 * 96);
    }

    /** The most that a node has on its disk, in its outbox and in its lanes, over so many slots. */
    private static long[] peaks(int slots) {
        long[] peaks = new long[3];
        Runs.onChannel(Runs.even(4, HEDGE, Map.of()), new ChannelSettings(true, 16_384), (scenario, user) -> {
            SimulatedNode node = user.node();
            sendEvery(user, 10 * DELAY, node.party() == 1 ? slots : 0);
            node.checkAfterEachStep(() -> {
                peaks[0] = Math.max(peaks[0], node.diskBytes());
                peaks[1] = Math.max(peaks[1], user.outboxSize());
                peaks[2] = Math.max(peaks[2], node.channel().orElseThrow().unorderedBytes());
            });
        });
        return peaks;
    }

    @Test
    void tenTimesTheSlotsTakeNoMoreRoom() {
        long[] few = peaks(80);
        long[] many = peaks(800);
        for (int i = 0; i < few.length; i++) {
            assertThat(many[i]).isPositive().isLessThanOrEqualTo(few[i] * 5 / 4);
        }
    }

    @Test
    void anIdleChannelSendsNothing() {
        List<Long> times = new ArrayList<>();
        Runs.onChannel(Runs.even(4, HEDGE, Map.of()), FAST, (scenario, user) -> {
            if (user.node().party() == 1) {
                World world = user.node().world();
                world.wiretap(transfer -> times.add(world.timeline().now()));
                sendEvery(user, IDLE, 2);
            }
        });
        assertThat(times)
                .isNotEmpty()
                .allSatisfy(time -> assertThat(time % IDLE).isLessThanOrEqualTo(4 * DELAY));
    }

    @Test
    void slowReadersHoldTheSendersBackUntilTheyReadOn() {
        List<Long> deliveredWhilePaused = new ArrayList<>();
        Outcome outcome =
                Runs.onChannel(Runs.even(4, HEDGE, Map.of()), new ChannelSettings(true, 16_384), (scenario, user) -> {
                    if (user.node().party() >= 2) {
                        user.setPaused(true);
                        user.node().after(10 * IDLE, () -> {
                            deliveredWhilePaused.add(scenario.log().size());
                            user.setPaused(false);
                        });
                    } else {
                        sendEvery(user, 5 * DELAY, 100);
                    }
                });
        assertThat(deliveredWhilePaused).allSatisfy(count -> assertThat(count).isBetween(10L, 100L));
        assertThat(outcome.events().count(Event.STALL)).isEqualTo(2);
    }

    @Test
    void aPartyWhoseReaderHasStalledItStillGetsItsMessagesOrdered() {
        List<Long> undeliveredWhilePaused = new ArrayList<>();
        Runs.onChannel(Runs.even(4, HEDGE, Map.of()), new ChannelSettings(true, 16_384), (scenario, user) -> {
            if (user.node().party() == 3) {
                user.setPaused(true);
                user.node().after(10 * IDLE, () -> sendEvery(user, IDLE, 3));
                user.node().after(20 * IDLE, () -> {
                    undeliveredWhilePaused.add(scenario.log().undeliveredOf(3));
                    user.setPaused(false);
                });
            } else if (user.node().party() == 0) {
                sendEvery(user, 5 * DELAY, 60);
            }
        });
        assertThat(undeliveredWhilePaused).containsExactly(0L);
    }

    @ParameterizedTest
    @CsvSource({"4, 1, false", "4, 2, true", "7, 2, false", "7, 3, true"})
    void itClosesAtOneVoteMoreThanTheFaults(int parties, int votes, boolean closes) {
        List<ChannelUser> users = new ArrayList<>();
        Runs.onChannel(Runs.even(parties, HEDGE, Map.of()), FAST, (scenario, user) -> {
            users.add(user);
            if (user.node().party() < votes) {
                user.send(MESSAGE);
                user.close();
            }
        });
        assertThat(users).allSatisfy(user -> {
            assertThat(user.isClosed()).isEqualTo(closes);
            assertThat(user.position()).isEqualTo(votes);
        });
    }

    @ParameterizedTest
    @CsvSource({"1073741824, 0", "1, 1"})
    void aPartyThatComesLateReplaysWhatIsKeptAndJumpsOtherwise(long retentionBytes, int jumps) {
        Plan plan = Runs.droppingEarlyMessages(HEDGE);
        Iterator<Long> openingTimes = List.of(0L, 0L, 0L, 100 * IDLE).iterator();
        Outcome outcome = Runs.assertClean(Simulation.run(
                plan,
                world -> new ChannelScenario(
                        world,
                        "late",
                        new ChannelSettings(true, retentionBytes),
                        openingTimes::next,
                        (scenario, user) ->
                                sendEvery(user, 10 * DELAY, user.node().party() == 1 ? 300 : 1)),
                null));
        assertThat(outcome.events().count(Event.JUMP)).isEqualTo(jumps);
        assertThat(outcome.events().count(Event.PULL)).isPositive();
    }
}
