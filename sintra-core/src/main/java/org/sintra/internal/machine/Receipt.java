package org.sintra.internal.machine;

/** What a machine made of a message. */
public enum Receipt {
    /** It was used, or is of no use: a duplicate, too late, or reported as a fault. */
    DONE,
    /** It is for a step that the machine has not reached. It will be offered again after {@link Context#advanced}. */
    EARLY
}
