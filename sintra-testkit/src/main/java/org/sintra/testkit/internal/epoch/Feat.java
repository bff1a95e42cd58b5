package org.sintra.testkit.internal.epoch;

/** The rare things that runs are meant to bring about. */
public enum Feat {
    REFRESH,
    CHANGE,
    /** No party of the term before has stayed on. */
    WHOLLY_NEW_PARTIES,
    RESTART,
    CRASH_WHILE_STORING_KEYS,
    BAD_PART_REPORTED,
    PART_RECOVERED,
    STAKE_RECOVERED,
    SEVERAL_EPOCHS_MISSED,
    /** A party has been left with the keys of its own that it had. */
    KEY_NOT_RENEWED,
    /** A party that stayed on has missed the end of a channel's term. */
    GAP
}
