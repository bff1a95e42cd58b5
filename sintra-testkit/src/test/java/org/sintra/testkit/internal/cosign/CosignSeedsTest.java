package org.sintra.testkit.internal.cosign;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.testkit.internal.run.Campaign;

class CosignSeedsTest {
    @Test
    void noSeedBreaksAGuaranteeAndEveryConductIsMet() throws InterruptedException {
        Set<Enum<?>> met = new HashSet<>();
        Campaign.run(LongStream.range(0, 1000).iterator(), seed -> CosignRun.run(seed, null), result -> {
            assertThat(result.violation())
                    .as("sintra simulate --cosign --seed %s --trace", result.seed())
                    .isEmpty();
            met.addAll(result.feats());
            return true;
        });
        assertThat(met).containsAll(CosignRun.feats());
    }

    @Test
    void aSeedGivesTheSameTraceEveryTime() {
        assertThat(trace()).anyMatch(line -> line.contains("Report")).isEqualTo(trace());
    }

    @ParameterizedTest
    @EnumSource(names = {"DOWN", "SILENT"})
    void aFifthOfAThousandWitnessesFailAtLittleCostInSimulatedTime(Conduct failure) {
        CosignRun.Result calm = CosignRun.run(Setting.even(1, 1000, 0, failure, 8_000_000), null);
        CosignRun.Result rough = CosignRun.run(Setting.even(1, 1000, 200, failure, 8_000_000), null);

        assertThat(List.of(calm, rough))
                .allSatisfy(result -> assertThat(result.violation()).isEmpty());
        assertThat(rough.micros()).isLessThan(calm.micros() * 3 / 2);
        assertThat(calm.rootBytes()).as("one copy for each subtree").isLessThan(33 * 8_000_000L);
    }

    @Test
    void aRunWithTooFewAnswersIsAViolation() {
        Setting hopeless = new Setting(0, List.of(Conduct.ACCEPTS, Conduct.DOWN), 2, 1, 0, 1);

        assertThat(CosignRun.run(hopeless, null).violation()).get().asString().contains("never ends");
    }

    private static List<String> trace() {
        List<String> lines = new ArrayList<>();
        CosignRun.run(4, lines::add);
        return lines;
    }
}
