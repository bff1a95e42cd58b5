package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.testkit.internal.adversary.CoinSteering;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.PlainScenario;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.WorldSettings;

/** An adversary that learns each coin as early as it can prolongs a binary agreement, but no more in a large group. */
class CoinWatchingTest {
    private static final int RUNS = Integer.getInteger("sintra.runs", 100);

    /** The t parties in reserve propose true and the rest false: just enough for a certificate, with the faulty ones. */
    private static double meanRounds(int parties) {
        double sum = 0;
        for (long seed = 0; seed < RUNS; seed++) {
            Plan drawn = Plan.of(
                    seed,
                    parties,
                    Workload.BINARY_AGREEMENT,
                    Schedules.COIN_WATCHER,
                    List.of(Misbehaviour.COIN_STEERING));
            Plan plan = new Plan(
                    seed, drawn.quorums(), drawn.workload(), drawn.schedule(), WorldSettings.USUAL, drawn.faulty());
            AtomicInteger lastRound = new AtomicInteger();
            Runs.assertClean(Simulation.run(
                    plan,
                    world -> {
                        world.wiretap(transfer -> transfer.vote().ifPresent(vote -> {
                            if (transfer.from().isHonest() && vote.message() instanceof BinaryMessage.PreVote preVote) {
                                lastRound.accumulateAndGet(preVote.round(), Math::max);
                            }
                        }));
                        return new PlainScenario(
                                world,
                                "coins " + plan.seed(),
                                node -> CoinSteering.reserve(world).contains(node.party()));
                    },
                    null));
            sum += lastRound.get();
        }
        double mean = sum / RUNS;
        System.out.printf(Locale.ROOT, "n = %d: %.2f rounds on average over %d runs%n", parties, mean, RUNS);
        return mean;
    }

    /**
     * The adversary fixes the one bit that can be main-voted before it sees the coin. With a chance of one half the coin
     * is that bit, and the next round decides. So it can get 3 rounds on average, with a variance of 2, in any group.
     */
    @ParameterizedTest
    @ValueSource(ints = {4, 5, 7, 10})
    void theMeanIsThreeRoundsInAGroupOfAnySize(int parties) {
        double threeStandardErrors = 3 * Math.sqrt(2.0 / RUNS);
        assertThat(meanRounds(parties)).isBetween(3 - threeStandardErrors, 3 + threeStandardErrors);
    }
}
