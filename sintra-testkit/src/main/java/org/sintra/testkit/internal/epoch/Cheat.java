package org.sintra.testkit.internal.epoch;

/** How a Byzantine party behaves on the way to the next epoch. Its victims are up to t of the new parties, or at times more. */
public enum Cheat {
    /** Gives its victims values that do not match its commitments. */
    BAD_SUBSHARES,
    /** Gives its victims parts of another dealing, which is sound in itself. */
    TWO_DEALINGS,
    /** Shares something else than zero or its own share. */
    WRONG_SECRET,
    /** Gives its victims no part. */
    WITHHELD_PARTS,
    /** Passes the parts that it was given on to the others. */
    FORWARDED_PARTS,
    /** Answers a party that recovers with made-up values. */
    BAD_HELP,
    /** Claims a channel that nobody has, and announces false outcomes, endings and sums. */
    FALSE_NOTICES,
    /** Offers an epoch that it alone has sealed. */
    FORGED_EPOCH,
    /** Answers no call. */
    NO_ANSWERS
}
