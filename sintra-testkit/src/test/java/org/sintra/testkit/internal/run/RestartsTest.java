package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.adversary.Restarts;
import org.sintra.testkit.internal.schedule.Schedules;

/** Every protocol keeps its promises while honest parties are killed at any step, singly and all at once. */
class RestartsTest {
    @ParameterizedTest
    @MethodSource("org.sintra.testkit.internal.run.Workload#protocols")
    void aRestartIsNotAFault(Workload workload) {
        int restarts = 0;
        for (long seed = 0; seed < 8; seed++) {
            Plan plan = Plan.of(
                    seed,
                    List.of(4, 5, 7, 4).get((int) seed % 4),
                    workload,
                    Schedules.RANDOM,
                    List.of(Misbehaviour.SILENCE));
            restarts += Runs.assertClean(
                            Simulation.run(plan.with(seed % 2 == 0 ? Restarts.ONE_BY_ONE : Restarts.ALL_AT_ONCE)))
                    .restarts();
        }
        assertThat(restarts).isGreaterThan(8);
    }
}
