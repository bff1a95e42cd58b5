package org.sintra.internal.binary;

import java.util.Optional;

/** The bit, if any, that takes the place of an agreement's first coin. */
public enum Bias {
    NONE,
    TO_FALSE,
    TO_TRUE;

    public static Bias to(boolean bit) {
        return bit ? TO_TRUE : TO_FALSE;
    }

    Optional<Boolean> bit() {
        return this == NONE ? Optional.empty() : Optional.of(this == TO_TRUE);
    }
}
