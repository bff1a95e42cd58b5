package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Speaks to the operator, in UTF-8 and one line at a time. */
public final class StandardError {
    private StandardError() {}

    /** Prints a message in which text from outside is already escaped. */
    public static void say(String message) {
        String line = "sintra: " + CharMatcher.javaIsoControl().replaceFrom(message, ' ') + "\n";
        System.err.writeBytes(line.getBytes(UTF_8));
        System.err.flush();
    }

    /** Java can tell that only of standard input and output together, so this asks Linux, and elsewhere says no. */
    public static boolean isTerminal() {
        try {
            String target = Path.of("/proc/self/fd/2").toRealPath().toString();
            return target.startsWith("/dev/pts/") || target.startsWith("/dev/tty");
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }
}
