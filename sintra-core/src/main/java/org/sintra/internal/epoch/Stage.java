package org.sintra.internal.epoch;

/** How far a ceremony has come. Each stage but the last ends with an agreement. The order of the constants is part of the format. */
@SuppressWarnings("EnumOrdinal")
public enum Stage {
    OPEN,
    /** The motion and the new parties' keys are agreed. */
    PLANNED,
    /** So are the dealings that count. */
    DEALT,
    /** So are the channels to carry over. A refresh does not come to this. */
    SURVEYED;

    static Stage after(int agreements) {
        return values()[agreements];
    }

    int agreements() {
        return ordinal();
    }
}
