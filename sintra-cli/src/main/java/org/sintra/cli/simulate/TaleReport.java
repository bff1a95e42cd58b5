package org.sintra.cli.simulate;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sintra.cli.io.LineWriter;
import org.sintra.internal.text.Printable;
import org.sintra.testkit.internal.run.Tale;

/** Takes the results of runs of one special kind up to the first violation, and prints what they add up to. */
final class TaleReport {
    private final String option;
    private final List<? extends Enum<?>> possible;
    private final Multiset<Enum<?>> feats = HashMultiset.create();
    private Optional<Tale> failed = Optional.empty();
    private long clean;

    TaleReport(String option, List<? extends Enum<?>> possible) {
        this.option = option;
        this.possible = possible;
    }

    /** Returns whether to go on. */
    boolean add(Tale result) {
        feats.addAll(result.feats());
        failed = result.violation().map(violation -> result);
        clean += failed.isEmpty() ? 1 : 0;
        return failed.isEmpty();
    }

    /** As {@link Report#finish}. */
    void finish(LineWriter out) throws IOException {
        for (Enum<?> feat : possible) {
            out.write(String.format(Locale.ROOT, "%8d %s", feats.count(feat), feat));
        }
        out.write(failed.flatMap(Tale::violation)
                .map(violation -> "violation of " + Printable.of(String.valueOf(violation.getMessage())))
                .orElse("no violation in " + clean + (clean == 1 ? " seed" : " seeds")));
        out.flush();
        if (failed.isPresent()) {
            throw new IOException(
                    "seed %1$s breaks a guarantee; replay it with: sintra simulate %2$s --seed %1$s --trace"
                            .formatted(failed.get().seed(), option));
        }
    }
}
