package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;

/** Speaks to the operator, in UTF-8 and one line at a time. */
public final class StandardError {
    private StandardError() {}

    /** Prints a message in which text from outside is already escaped. */
    public static void say(String message) {
        String line = "sintra: " + CharMatcher.javaIsoControl().replaceFrom(message, ' ') + "\n";
        System.err.writeBytes(line.getBytes(UTF_8));
        System.err.flush();
    }
}
