package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Event;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.scenario.Eavesdropper;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;
import org.sintra.testkit.internal.world.WorldSettings;

/** The secure channel's rules, each in a run with equal delays. */
class SecureRulesTest {
    private static final ChannelSettings AMPLE = new ChannelSettings(true, ChannelScenario.AMPLE_RETENTION_BYTES);
    private static final Duration HEDGE = WorldSettings.USUAL.hedgeDelay();
    private static final long DELAY = Schedules.EVEN_DELAY;
    private static final long IDLE = 100 * DELAY;
    private static final Bytes BID = Bytes.utf8("I bid 1,234 francs");

    private static Outcome run(
            Plan plan,
            ChannelSettings settings,
            LongSupplier openingTime,
            BiConsumer<ChannelScenario, ChannelUser> script) {
        return Runs.assertClean(Simulation.run(
                plan, world -> new ChannelScenario(world, "test", settings, openingTime, script).secure(), null));
    }

    private static double delaysSinceIdle(long time) {
        return (double) (time - IDLE) / DELAY;
    }

    private static boolean holds(Bytes packet, Bytes part) {
        return com.google.common.primitives.Bytes.indexOf(packet.unwrap(), part.unwrap()) >= 0;
    }

    @ParameterizedTest
    @CsvSource({"4, false", "5, false", "7, false", "4, true", "7, true"})
    void tPartiesCanReadAMessageOnlyOnceItIsOrderedAndAllDeliverItADelayLater(int parties, boolean isOutsiders) {
        List<Double> delivered = new ArrayList<>();
        List<Bytes> packets = new ArrayList<>();
        List<Eavesdropper> coalition = new ArrayList<>();

        run(Runs.even(parties, HEDGE, Map.of()), AMPLE, () -> 0, (scenario, user) -> {
            World world = user.node().world();
            user.onDelivery(() -> delivered.add(delaysSinceIdle(world.timeline().now())));
            if (user.node().party() == 1) {
                coalition.add(scenario.eavesdropper().orElseThrow());
                world.wiretap(transfer -> packets.add(transfer.packet()));
                user.node()
                        .after(
                                IDLE,
                                isOutsiders ? () -> user.submit(BID, scenario.encrypt(BID)) : () -> user.send(BID));
            }
        });

        assertThat(packets).isNotEmpty().noneMatch(packet -> holds(packet, BID));
        assertThat(coalition.get(0).readAt()).hasSize(1).allSatisfy((plaintext, time) -> {
            assertThat(holds(plaintext, BID)).isTrue();
            assertThat(delaysSinceIdle(time)).isEqualTo(4);
        });
        assertThat(delivered).hasSize(parties).containsOnly(5.0);
    }

    @Test
    void aCiphertextThatEveryPartySubmitsIsDeliveredOnce() {
        Map<Bytes, Ciphertext> made = new HashMap<>();
        List<ChannelUser> users = new ArrayList<>();

        Outcome outcome = run(Runs.even(4, HEDGE, Map.of()), AMPLE, () -> 0, (scenario, user) -> {
            users.add(user);
            user.node()
                    .after(
                            user.node().party() / 2 * IDLE,
                            () -> user.submit(BID, made.computeIfAbsent(BID, scenario::encrypt)));
        });

        assertThat(users).allSatisfy(user -> assertThat(user.position()).isEqualTo(1));
        assertThat(outcome.events().count(Event.REPEAT)).isEqualTo(4 * 3);
    }

    @Test
    void slotsGoOnWithoutDecryptionUpToTheLimit() {
        long[] slotsWhileHeld = new long[1];
        Plan plan = Runs.even(4, HEDGE, Map.of());
        long work = 10 * IDLE;

        Runs.assertClean(Simulation.run(
                plan,
                world -> new ChannelScenario(world, "test", AMPLE, () -> 0, (scenario, user) -> {
                            for (int i = 0; i < 30 && user.node().party() == 1; i++) {
                                Bytes bid = Bytes.utf8("bid " + i);
                                user.node().after(i * 10L * DELAY, () -> user.submit(bid, scenario.encrypt(bid)));
                            }
                            user.node().after(work - DELAY, () -> {
                                assertThat(user.position()).isZero();
                                slotsWhileHeld[0] = user.node()
                                        .channel()
                                        .orElseThrow()
                                        .state()
                                        .slot();
                            });
                        })
                        .secure(),
                world -> new SlowWorkers(world, 0, work),
                null));

        assertThat(slotsWhileHeld[0]).isEqualTo(ChannelLimits.UNOPENED_SLOTS);
    }

    @ParameterizedTest
    @CsvSource({"1073741824, 0", "1, 1"})
    void aPartyThatComesLateLearnsWhichCiphertextsAreRepeats(long retentionBytes, int jumps) {
        Plan plan = Runs.droppingEarlyMessages(HEDGE);
        Iterator<Long> openingTimes = List.of(0L, 0L, 0L, 10 * IDLE).iterator();
        Map<Bytes, Ciphertext> made = new HashMap<>();
        List<ChannelUser> users = new ArrayList<>();

        Outcome outcome = run(plan, new ChannelSettings(true, retentionBytes), openingTimes::next, (scenario, user) -> {
            users.add(user);
            IntConsumer submit = number -> {
                Bytes message = Bytes.utf8("bid " + number);
                user.submit(message, made.computeIfAbsent(message, scenario::encrypt));
            };
            for (int i = 0; i < 30 && user.node().party() == 1; i++) {
                int number = i;
                user.node().after(i * 10L * DELAY, () -> submit.accept(number));
            }
            if (user.node().party() == 3) {
                user.node().after(10 * IDLE, () -> List.of(26, 29, 0).forEach(submit::accept));
            }
        });

        // Two are repeats, and the third has left the window.
        assertThat(users).allSatisfy(user -> assertThat(user.position()).isEqualTo(31));
        assertThat(outcome.events().count(Event.JUMP)).isEqualTo(jumps);
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 8, 12})
    void aPartyDoesNotGiveUpASlotWhoseSharesItIsStillVerifying(int seed) {
        Plan usual = Runs.even(4, HEDGE, Map.of());
        Plan plan = new Plan(
                seed,
                usual.quorums(),
                usual.workload(),
                usual.schedule(),
                new WorldSettings(1 << 20, 8192, HEDGE),
                usual.faulty());
        Iterator<Long> openingTimes =
                List.of(0L, 0L, 0L, (300 + seed * 7L) * DELAY).iterator();
        List<String> gaps = new ArrayList<>();

        Runs.assertClean(Simulation.run(
                plan,
                world -> new ChannelScenario(
                                world,
                                "test",
                                new ChannelSettings(true, 4096),
                                openingTimes::next,
                                (scenario, user) -> {
                                    for (int i = 0; i < 50 && user.node().party() == 1; i++) {
                                        Bytes bid = Bytes.utf8("bid " + i + " ".repeat(2000));
                                        user.node()
                                                .after(i * 9L * DELAY, () -> user.submit(bid, scenario.encrypt(bid)));
                                    }
                                })
                        .secure(),
                world -> new UnevenWorkers(new Random(seed)),
                line -> gaps.addAll(line.matches(".* [012] notes SHARES_GONE") ? List.of(line) : List.of())));

        assertThat(gaps).isEmpty();
    }

    private record UnevenWorkers(Random random) implements Schedule {
        @Override
        public long delay(Transfer transfer) {
            return DELAY;
        }

        @Override
        public long work() {
            return random.nextInt(6) == 0 ? 60 * DELAY : 0;
        }

        @Override
        public long sync() {
            return 0;
        }
    }

    @Test
    void aPartyDoesNotJumpOverSlotsThatNobodyHasOpened() {
        Iterator<Long> openingTimes = List.of(0L, 0L, 0L, 4 * IDLE).iterator();
        Plan usual = Runs.even(4, HEDGE, Map.of());
        Plan plan = new Plan(
                1,
                usual.quorums(),
                usual.workload(),
                usual.schedule(),
                new WorldSettings(1 << 20, 8192, HEDGE),
                usual.faulty());

        Outcome outcome = Runs.assertClean(Simulation.run(
                plan,
                world -> new ChannelScenario(
                                world, "test", new ChannelSettings(true, 1), openingTimes::next, (scenario, user) -> {
                                    for (int i = 0; i < 16 && user.node().party() == 1; i++) {
                                        Bytes bid = Bytes.utf8("bid " + i + " ".repeat(5000));
                                        user.node()
                                                .after(i * 20L * DELAY, () -> user.submit(bid, scenario.encrypt(bid)));
                                    }
                                })
                        .secure(),
                world -> new SlowWorkers(world, 2 * IDLE, 10 * IDLE),
                null));

        assertThat(outcome.events().count(Event.JUMP)).isPositive();
    }

    /** From a certain time on, each piece of offloaded work takes long. */
    private record SlowWorkers(World world, long from, long duration) implements Schedule {
        @Override
        public long work() {
            return world.timeline().now() >= from ? duration : 0;
        }

        @Override
        public long delay(Transfer transfer) {
            return DELAY;
        }

        @Override
        public long sync() {
            return 0;
        }
    }
}
