package org.sintra.cli.simulate;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import org.sintra.cli.io.LineWriter;
import org.sintra.internal.text.Printable;
import org.sintra.testkit.internal.epoch.EpochRun;
import org.sintra.testkit.internal.epoch.Feat;

/** Takes the results of runs through several epochs up to the first violation, and prints what they add up to. */
final class EpochReport {
    private final Multiset<Feat> feats = EnumMultiset.create(Feat.class);
    private Optional<EpochRun.Result> failed = Optional.empty();
    private long clean;

    /** Returns whether to go on. */
    boolean add(EpochRun.Result result) {
        feats.addAll(result.feats());
        failed = result.violation().map(violation -> result);
        clean += failed.isEmpty() ? 1 : 0;
        return failed.isEmpty();
    }

    /** As {@link Report#finish}. */
    void finish(LineWriter out) throws IOException {
        for (Feat feat : Feat.values()) {
            out.write(String.format(Locale.ROOT, "%8d %s", feats.count(feat), feat));
        }
        out.write(failed.flatMap(EpochRun.Result::violation)
                .map(violation -> "violation of " + Printable.of(String.valueOf(violation.getMessage())))
                .orElse("no violation in " + clean + (clean == 1 ? " seed" : " seeds")));
        out.flush();
        if (failed.isPresent()) {
            throw new IOException(
                    "seed %1$s breaks a guarantee; replay it with: sintra simulate --epochs --seed %1$s --trace"
                            .formatted(failed.get().seed()));
        }
    }
}
