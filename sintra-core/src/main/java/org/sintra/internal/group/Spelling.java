package org.sintra.internal.group;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses which word was meant. */
final class Spelling {
    private Spelling() {}

    /** The nearest of the known words, if at most a third of the letters, rounded up, must change. */
    static Optional<String> nearest(String word, List<String> known) {
        String typed = word.toLowerCase(Locale.ROOT);
        return known.stream()
                .filter(candidate -> 3 * distance(typed, candidate) < Math.max(typed.length(), candidate.length()) + 3)
                .min(Comparator.comparingInt(candidate -> distance(typed, candidate)));
    }

    /** The fewest insertions, deletions and replacements that turn one word into the other. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] above = row;
            row = new int[above.length];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = above[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, 1 + Math.min(above[j], row[j - 1]));
            }
        }
        return row[to.length()];
    }
}
