package org.sintra.cli.passphrase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.io.Terminal;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.text.Printable;

/** Reads a passphrase from the environment or the terminal. An argument is no source, since other users can see it. */
final class Sources {
    static final String FILE_OPTION = "--passphrase-file";
    static final String VARIABLE_OPTION = "--passphrase-env";

    private Sources() {}

    static Passphrase fromVariable(String name) throws IOException {
        String place = "the environment variable " + Printable.quoted(name);
        String value = System.getenv(name);
        if (value == null) {
            throw new IOException(
                    place + " is not set; " + VARIABLE_OPTION + " takes the name of one that holds the passphrase");
        }
        try {
            return Passphrase.ofLine(value.getBytes(UTF_8));
        } catch (IllegalArgumentException e) {
            throw new IOException(place + ": " + e.getMessage(), e);
        }
    }

    /** Fails unless there is a terminal, saying why one is needed and what to do without it. */
    static void requireTerminal(String reason) throws IOException {
        if (!Terminal.isPresent()) {
            throw new IOException("%s, and there is no terminal to ask at; use %s FILE or %s NAME"
                    .formatted(reason, FILE_OPTION, VARIABLE_OPTION));
        }
    }

    /** Asks until the answer can be a passphrase. */
    static Passphrase fromTerminal(String prompt) throws IOException {
        while (true) {
            byte[] line = Terminal.askSecret(prompt).orElseThrow(() -> new IOException("no passphrase was typed"));
            try {
                return Passphrase.ofLine(line);
            } catch (IllegalArgumentException e) {
                StandardError.say(e.getMessage() + "; try again");
            }
        }
    }
}
