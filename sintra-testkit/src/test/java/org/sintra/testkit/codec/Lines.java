package org.sintra.testkit.codec;

import com.google.common.base.CharMatcher;

/** What may be shown to a person. */
public final class Lines {
    /** Controls, the line and paragraph separators, and the overrides and isolates of direction. */
    private static final CharMatcher STEERING = CharMatcher.javaIsoControl()
            .or(CharMatcher.inRange('\u2028', '\u202e'))
            .or(CharMatcher.inRange('\u2066', '\u2069'));

    private Lines() {}

    public static boolean isPrintable(String line) {
        return STEERING.matchesNoneOf(line);
    }
}
