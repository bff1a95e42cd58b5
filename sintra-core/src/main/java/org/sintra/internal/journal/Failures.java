package org.sintra.internal.journal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.sintra.internal.text.Printable;

/** Turns what the file system throws into a line that names the place and the cause. */
final class Failures {
    private Failures() {}

    static IOException of(String verb, String shownPath, IOException cause) {
        return cause instanceof DamageException
                ? cause
                : new IOException("cannot " + verb + " the journal at " + shownPath + ": " + reason(cause), cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof NoSuchFileException) {
            return "a file or folder is missing";
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : Printable.of(reason);
    }
}
