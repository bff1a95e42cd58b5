package org.sintra.cli;

import java.io.PrintStream;
import org.sintra.internal.keys.Dealer;

/** Tells how the search for primes is going: on a terminal in one line that keeps moving, elsewhere in a line for each. */
final class PrimeProgress implements Dealer.Progress {
    private static final String SPINNER = "|/-\\";

    private final PrintStream out;
    private final boolean isTerminal;
    private int shown = -1;
    private int updates;

    PrimeProgress(PrintStream out, boolean isTerminal) {
        this.out = out;
        this.isTerminal = isTerminal;
    }

    @Override
    public void update(int primesFound, int primesNeeded) {
        String line =
                "sintra: looking for the primes of the RSA keys: %s of %s found".formatted(primesFound, primesNeeded);
        if (isTerminal) {
            out.print("\r" + line
                    + (primesFound == primesNeeded ? "  \n" : " " + SPINNER.charAt(updates++ % SPINNER.length())));
        } else if (primesFound != shown) {
            out.print(line + "\n");
        }
        shown = primesFound;
        out.flush();
    }
}
