package org.sintra.internal.machine;

import static com.google.common.base.Preconditions.checkArgument;

import org.sintra.internal.wire.Limits;

/**
 * The thresholds of a group of n parties, of which up to t may be Byzantine. No other class does this arithmetic.
 *
 * @param parties n
 * @param faults t
 */
public record Quorums(int parties, int faults) {
    public Quorums {
        checkArgument(
                parties >= 1 && parties <= Limits.MAX_PARTIES,
                "a group has 1 to %s parties, not %s",
                Limits.MAX_PARTIES,
                parties);
        checkArgument(
                faults >= 0 && faults <= mostFaults(parties),
                "%s parties tolerate 0 to %s faults, not %s",
                parties,
                mostFaults(parties),
                faults);
    }

    /** The largest t with n &gt; 3t. */
    public static int mostFaults(int parties) {
        return (parties - 1) / 3;
    }

    /** The smallest n with n &gt; 3t. */
    public static long fewestParties(int faults) {
        return 3L * faults + 1;
    }

    /** t+1: so many parties include an honest one. */
    public int oneHonest() {
        return faults + 1;
    }

    /** 2t+1: the honest among so many parties outnumber the rest. */
    public int honestMajority() {
        return 2 * faults + 1;
    }

    /** ⌈(n+t+1)/2⌉: any two sets of this size share an honest party. */
    public int broadcast() {
        return (parties + faults + 2) / 2;
    }

    /** n−t: the most parties that anyone can wait for. */
    public int allButFaulty() {
        return parties - faults;
    }
}
