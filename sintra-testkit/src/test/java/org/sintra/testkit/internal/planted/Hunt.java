package org.sintra.testkit.internal.planted;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.sintra.testkit.internal.epoch.EpochRun;
import org.sintra.testkit.internal.run.Campaign;
import org.sintra.testkit.internal.run.Plan;

/** Runs the usual seeds whose plans match a pattern, and tells of the first violation. It is loaded beside a planted fault. */
public final class Hunt implements BiFunction<String, LongStream, Optional<String>> {
    @Override
    public Optional<String> apply(String pattern, LongStream seeds) {
        Predicate<String> isWorthTrying = Pattern.compile(pattern).asPredicate();
        List<String> caught = new ArrayList<>();
        try {
            if (pattern.startsWith("EPOCHS")) {
                LongStream worthTrying = seeds.filter(seed -> isWorthTrying.test(
                        "EPOCHS " + EpochRun.cheatOf(seed).map(Enum::name).orElse("")));
                Campaign.run(worthTrying.iterator(), seed -> EpochRun.run(seed, null), result -> {
                    result.violation()
                            .ifPresent(
                                    violation -> caught.add("seed " + result.seed() + ", " + violation.getMessage()));
                    return caught.isEmpty();
                });
                return caught.stream().findFirst();
            }
            Campaign.run(
                    seeds.mapToObj(Plan::of)
                            .filter(plan -> isWorthTrying.test(plan.toString()))
                            .iterator(),
                    outcome -> {
                        outcome.violation()
                                .ifPresent(violation ->
                                        caught.add("seed " + outcome.plan().seed() + ", " + violation.getMessage()));
                        return caught.isEmpty();
                    });
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        return caught.stream().findFirst();
    }
}
