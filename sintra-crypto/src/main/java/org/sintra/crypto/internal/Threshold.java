package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;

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

    @Override
    public String toString() {
        return needed + " of " + parties;
    }
}
