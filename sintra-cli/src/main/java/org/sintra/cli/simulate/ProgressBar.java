package org.sintra.cli.simulate;

import java.io.PrintStream;
import java.util.Locale;

/** Shows how far a long job has come: redrawn in place on a terminal, and a line for each tenth anywhere else. */
final class ProgressBar {
    private static final int WIDTH = 40;

    private final PrintStream out;
    private final boolean isTerminal;
    private final long total;
    private long done;
    private long shownStep;

    ProgressBar(PrintStream out, boolean isTerminal, long total) {
        this.out = out;
        this.isTerminal = isTerminal;
        this.total = total;
    }

    void advance() {
        double fraction = (double) ++done / total;
        long step = (long) (fraction * (isTerminal ? 1000 : 10));
        if (step > shownStep) {
            shownStep = step;
            int filled = (int) (fraction * WIDTH);
            String bar = String.format(
                    Locale.ROOT, "[%s%s] %d/%d", "#".repeat(filled), ".".repeat(WIDTH - filled), done, total);
            out.print(isTerminal ? "\r" + bar : bar + "\n");
            out.flush();
        }
    }

    /** Leaves the cursor at the start of a line. */
    void end() {
        if (isTerminal && shownStep > 0) {
            out.println();
        }
    }
}
