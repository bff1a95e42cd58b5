package org.sintra.cli.load;

import java.util.Locale;

/** What befalls one party when the measuring begins. */
public enum Mishap {
    NONE,
    KILL,
    FREEZE,
    /** It is frozen for 1.5 s of every 1.6 s. */
    STUTTER;

    /** As it is typed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
