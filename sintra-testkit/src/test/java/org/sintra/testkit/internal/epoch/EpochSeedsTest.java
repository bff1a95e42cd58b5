package org.sintra.testkit.internal.epoch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.sintra.testkit.internal.run.Campaign;

/** The runs through several epochs that every build makes. */
class EpochSeedsTest {
    /** Each kind of channel meets each way of cheating once in 44 seeds. */
    private static final int SEEDS = Integer.getInteger("sintra.seeds", Boolean.getBoolean("sintra.long") ? 1000 : 44);

    @Test
    void noSeedBreaksAGuaranteeAndTheRarePathsAreTaken() throws InterruptedException {
        Set<Feat> feats = EnumSet.noneOf(Feat.class);

        Campaign.run(LongStream.range(0, SEEDS).iterator(), seed -> EpochRun.run(seed, null), result -> {
            assertThat(result.violation())
                    .as("sintra simulate --epochs --seed %s --trace", result.seed())
                    .isEmpty();
            feats.addAll(result.feats());
            return true;
        });

        assertThat(feats).containsExactly(Feat.values());
    }

    @Test
    void aSeedGivesTheSameTraceEveryTime() {
        assertThat(trace()).anyMatch(line -> line.contains(" enters epoch 1")).isEqualTo(trace());
    }

    private static List<String> trace() {
        List<String> lines = new ArrayList<>();
        EpochRun.run(2, lines::add);
        return lines;
    }
}
