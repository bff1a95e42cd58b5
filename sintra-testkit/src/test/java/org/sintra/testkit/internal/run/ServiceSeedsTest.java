package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sintra.service.internal.replica.ReplicaEvent;

/** The seeds with services that every build runs. */
class ServiceSeedsTest {
    private static final int SEEDS = Boolean.getBoolean("sintra.long") ? 500 : 12;

    @Test
    void noSeedBreaksAGuaranteeAndTheRarePathsAreTaken() throws InterruptedException {
        Summary summary = new Summary();
        Campaign.run(Campaign.seeds(Plan.FIRST_SERVICE_SEED, SEEDS), outcome -> {
            summary.add(Runs.assertClean(outcome));
            return true;
        });

        // Few runs have results that fill a session; StateTest does that in every build.
        assertThat(summary.unreachedByReplicas()).isSubsetOf(ReplicaEvent.SESSION_FULL);
    }

    @Test
    void aSeedGivesTheSameTraceEveryTime() {
        assertThat(trace()).anyMatch(line -> line.contains(" runs command ")).isEqualTo(trace());
    }

    private static List<String> trace() {
        List<String> lines = new ArrayList<>();
        Simulation.run(Plan.ofSmallService(0), lines::add);
        return lines;
    }
}
