package org.sintra.testkit.internal.world;

import com.google.common.base.Strings;

/** A guarantee was broken. */
public final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Violation(String message) {
        super(message);
    }

    public Violation(String message, Throwable cause) {
        super(message, cause);
    }

    /** Throws unless the guarantee holds. Each {@code %s} in the template takes an argument. */
    public static void unless(boolean holds, String template, Object... arguments) {
        if (!holds) {
            throw new Violation(Strings.lenientFormat(template, arguments));
        }
    }
}
