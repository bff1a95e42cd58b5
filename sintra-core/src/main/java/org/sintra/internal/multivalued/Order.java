package org.sintra.internal.multivalued;

/** How the candidates of a multi-valued agreement are lined up. */
public enum Order {
    /** By index. */
    FIXED,
    /** By a hash of the agreement's name. */
    HASHED,
    /** By a coin that is tossed once the parties have committed to their votes. */
    COIN
}
