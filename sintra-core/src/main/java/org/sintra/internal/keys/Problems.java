package org.sintra.internal.keys;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.sintra.internal.text.Printable;

/** Makes exceptions whose message is one printable line: the place, then the cause. */
public final class Problems {
    private Problems() {}

    public static IOException at(Path place, String problem) {
        return new IOException(show(place) + ": " + problem);
    }

    /** Puts a failure of the file system into words, since the JDK's message is often the bare path. */
    public static IOException at(Path place, String attempt, IOException cause) {
        return new IOException(show(place) + ": " + attempt + ": " + reason(cause), cause);
    }

    static String show(Path path) {
        return path.toString().isEmpty() ? "." : Printable.of(path.toString());
    }

    /** A failure of the file system in words, without the path. */
    public static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "it already exists";
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return reason == null ? "the file system refused" : Printable.of(reason);
    }
}
