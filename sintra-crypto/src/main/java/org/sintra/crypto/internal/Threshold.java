package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The size of a scheme: any k of n parties, which are numbered from 0.
 *
 * @param parties n
 * @param needed k
 */
public record Threshold(int parties, int needed) {
    /** A party's number, and their count, each fit in one byte. */
    public static final int MAX_PARTIES = 255;

    public Threshold {
        checkArgument(
                parties >= 1 && parties <= MAX_PARTIES, "a scheme has 1 to %s parties, not %s", MAX_PARTIES, parties);
        checkArgument(
                needed >= 1 && needed <= parties,
                "the threshold among %s parties is 1 to %s, not %s",
                parties,
                parties,
                needed);
    }

    public boolean includes(int party) {
        return party >= 0 && party < parties;
    }

    /**
     * What the k lowest-numbered parties gave.
     *
     * @throws IllegalArgumentException if there are fewer
     */
    public <T> SortedMap<Integer, T> lowest(SortedMap<Integer, T> shares) {
        checkArgument(shares.size() >= needed, "%s shares are needed, not %s", needed, shares.size());
        NavigableMap<Integer, T> lowest = new TreeMap<>(shares);
        while (lowest.size() > needed) {
            lowest.pollLastEntry();
        }
        return lowest;
    }

    @Override
    public String toString() {
        return needed + " of " + parties;
    }
}
