package org.sintra.testkit.internal.epoch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.testkit.internal.run.Campaign;

/** The runs through several epochs that every build makes. */
class EpochSeedsTest {
    /** Quick ones, in which each way of cheating meets both a refresh and a change of membership. */
    private static final List<Long> PICKED =
            List.of(21L, 2L, 7L, 9L, 10L, 13L, 14L, 19L, 26L, 27L, 28L, 32L, 35L, 36L, 37L, 39L);

    /** Each kind of channel meets each way of cheating once in 44 seeds. */
    private static final int SEEDS = Integer.getInteger("sintra.seeds", Boolean.getBoolean("sintra.long") ? 1000 : 0);

    private static final int SPARE_SEEDS = 132;

    private final Set<Feat> missing = EnumSet.allOf(Feat.class);

    @Test
    @Timeout(value = 40, unit = TimeUnit.MINUTES) // The long form takes about 20 on two cores.
    void noSeedBreaksAGuaranteeAndTheRarePathsAreTaken() throws InterruptedException {
        run(SEEDS > 0 ? LongStream.range(0, SEEDS).iterator() : PICKED.iterator(), () -> true);
        // A change to the protocol can move a rare path to other seeds.
        if (!missing.isEmpty()) {
            run(LongStream.range(0, SPARE_SEEDS).iterator(), () -> !missing.isEmpty());
        }

        assertThat(missing).isEmpty();
    }

    @Test
    void thePickedSeedsMeetEveryCheatAndEveryKindOfChannel() {
        assertThat(PICKED.stream().flatMap(seed -> EpochRun.cheatOf(seed).stream()))
                .contains(Cheat.values());
        assertThat(PICKED.stream().map(EpochRun::channelOf))
                .containsAll(Stream.of(InstanceKind.values())
                        .filter(InstanceKind::isChannel)
                        .toList());
    }

    @Test
    void aSeedGivesTheSameTraceEveryTime() {
        assertThat(trace()).anyMatch(line -> line.contains(" enters epoch 1")).isEqualTo(trace());
    }

    private void run(Iterator<Long> seeds, BooleanSupplier goesOn) throws InterruptedException {
        Campaign.run(seeds, seed -> EpochRun.run(seed, null), result -> {
            assertThat(result.violation())
                    .as("sintra simulate --epochs --seed %s --trace", result.seed())
                    .isEmpty();
            missing.removeAll(result.feats());
            return goesOn.getAsBoolean();
        });
    }

    private static List<String> trace() {
        List<String> lines = new ArrayList<>();
        EpochRun.run(16, lines::add);
        return lines;
    }
}
