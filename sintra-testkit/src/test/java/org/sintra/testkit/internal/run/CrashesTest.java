package org.sintra.testkit.internal.run;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.schedule.Schedules;

/** Every protocol keeps its promises under random schedules, with no fault and with t crashes. */
class CrashesTest {
    static Stream<Arguments> protocolsAndSizes() {
        return Workload.protocols().stream()
                .flatMap(workload -> Stream.of(4, 5, 7).map(parties -> Arguments.of(workload, parties)));
    }

    @ParameterizedTest
    @MethodSource("protocolsAndSizes")
    void keepsItsPromises(Workload workload, int parties) {
        for (long seed = 0; seed < 6; seed++) {
            List<Misbehaviour> ways = seed % 3 == 0 ? List.of() : List.of(Misbehaviour.CRASH);
            Runs.assertClean(Simulation.run(Plan.of(100L * parties + seed, parties, workload, Schedules.RANDOM, ways)));
        }
    }

    @ParameterizedTest
    @EnumSource(Workload.class)
    void worksInGroupsTooSmallForAnyFault(Workload workload) {
        for (int parties = 1; parties <= 3; parties++) {
            Runs.assertClean(Simulation.run(Plan.of(parties, parties, workload, Schedules.RANDOM, List.of())));
        }
    }
}
