package org.sintra.cli.simulate;

import java.io.IOException;
import java.util.Optional;
import org.sintra.cli.io.LineWriter;
import org.sintra.internal.text.Printable;
import org.sintra.testkit.internal.run.Outcome;
import org.sintra.testkit.internal.run.Plan;
import org.sintra.testkit.internal.run.Summary;

/** Takes the outcomes of runs up to the first violation, and prints what they add up to. */
final class Report {
    private final Summary summary = new Summary();
    private Optional<Outcome> failed = Optional.empty();
    private long clean;

    /** Returns whether to go on. */
    boolean add(Outcome outcome) {
        summary.add(outcome);
        if (outcome.violation().isPresent()) {
            failed = Optional.of(outcome);
        } else {
            clean++;
        }
        return failed.isEmpty();
    }

    /**
     * Prints the summary and the verdict.
     *
     * @throws IOException after a violation, with the way to replay it
     */
    void finish(LineWriter out) throws IOException {
        for (String line : summary.lines()) {
            out.write(line);
        }
        if (failed.isEmpty()) {
            out.write("no violation in " + clean + (clean == 1 ? " seed" : " seeds"));
            out.flush();
            return;
        }
        Plan plan = failed.get().plan();
        out.write(plan.toString());
        out.write("violation of "
                + Printable.of(
                        String.valueOf(failed.get().violation().orElseThrow().getMessage())));
        out.flush();
        throw new IOException("seed " + plan.seed() + " breaks a guarantee; replay it with: sintra simulate --seed "
                + plan.seed() + " --trace");
    }
}
