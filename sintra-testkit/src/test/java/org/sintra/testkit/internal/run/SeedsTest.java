package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.schedule.Schedules;

/** The fixed set of seeds that every build runs. */
class SeedsTest {
    private static final int SEEDS = Boolean.getBoolean("sintra.long") ? 10_000 : 1000;

    @Test
    @Timeout(value = 40, unit = TimeUnit.MINUTES)
    void noSeedBreaksAGuaranteeAndEveryRarePathIsTaken() throws InterruptedException {
        Summary summary = new Summary();

        Set<Object> covered = new HashSet<>();
        Campaign.run(Iterators.concat(Campaign.seeds(0, SEEDS), starvedSecureChannels(), falseSupplies()), outcome -> {
            summary.add(Runs.assertClean(outcome));
            covered.addAll(List.of(outcome.plan().workload(), outcome.plan().schedule()));
            covered.addAll(outcome.plan().faulty().values());

            return true;
        });

        assertThat(summary.unreached()).isEmpty();

        assertThat(covered)
                .containsAll(Workload.protocols())
                .contains((Object[]) Schedules.values())
                .contains((Object[]) Misbehaviour.values());
        assertThat(summary.faults())
                .contains(
                        "announced a decision with a bad certificate",
                        "broadcast an invalid value",
                        "broadcast two payloads",
                        "cast an unjustified vote",
                        "closed its broadcast with a bad certificate",
                        "echoed with a bad signature share",
                        "passed on a proposal with a bad certificate",
                        "released a bad coin share",
                        "sent an invalid proof",
                        "streamed a batch after its vote to close",
                        "streamed a batch of another party's lane",
                        "streamed a batch with a bad signature",
                        "supplied a batch that the lane's owner has not signed",
                        "voted against a proposal in its own set",
                        "voted with a bad signature share",
                        "vouched for a batch with a bad certificate");
    }

    @Test
    void badRsaSharesOfEveryKindAreBlamedAndStallNothing() {
        Summary summary = new Summary();
        for (long seed = 0; seed < 60; seed++) {
            for (Workload workload : List.of(Workload.ARRAY_IN_FIXED_ORDER, Workload.BINARY_AGREEMENT)) {
                Plan plan = Plan.of(seed, 4, workload, Schedules.RANDOM, List.of(Misbehaviour.BAD_SHARES));
                summary.add(Runs.assertClean(Simulation.run(plan.withRsa(true))));
            }
        }
        assertThat(summary.faults())
                .contains(
                        "echoed with a bad signature share",
                        "proposed with a bad signature share",
                        "voted with a bad signature share");
    }

    @Test
    void aSeedGivesTheSameTraceEveryTime() {
        for (long seed = 0; seed < 40; seed++) {
            assertThat(traceOf(seed))
                    .hasSizeGreaterThan(1)
                    .isEqualTo(traceOf(seed))
                    .noneMatch(line -> line.chars().anyMatch(Character::isISOControl));
        }
    }

    /** A party finds a slot's shares pruned in about one of ten such runs, and hardly ever in the others. */
    private static Iterator<Plan> starvedSecureChannels() {
        return LongStream.range(0, 40)
                .mapToObj(seed -> Plan.of(seed, 4, Workload.SECURE_CHANNEL, Schedules.STARVE_ONE, List.of()))
                .iterator();
    }

    /** Only a party that is behind asks for supplies, and only some of the false ones have a forged certificate. */
    private static Iterator<Plan> falseSupplies() {
        return LongStream.range(0, 40)
                .mapToObj(seed -> Plan.of(
                        seed,
                        4,
                        Workload.CONSISTENT_CHANNEL,
                        Schedules.STARVE_ONE,
                        List.of(Misbehaviour.FALSE_SUPPLIES)))
                .iterator();
    }

    private static List<String> traceOf(long seed) {
        List<String> lines = new ArrayList<>();
        Simulation.run(Plan.of(seed), lines::add);
        return lines;
    }
}
