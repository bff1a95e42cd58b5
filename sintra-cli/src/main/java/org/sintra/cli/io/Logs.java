package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads what a child process has written to its standard error. */
public final class Logs {
    private Logs() {}

    /** The last line, as the end of a sentence. */
    public static String lastWords(Path log) throws IOException {
        return new String(Files.readAllBytes(log), UTF_8)
                .lines()
                .reduce((earlier, later) -> later)
                .map(line -> "; its last message was: " + line)
                .orElse("");
    }
}
