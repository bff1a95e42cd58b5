package org.sintra.internal.journal;

import java.io.IOException;

/** Stored bytes are not what was written. */
final class DamageException extends IOException {
    private static final long serialVersionUID = 1;

    DamageException(String file, long offset, String problem) {
        super("the journal is damaged: " + file + " at offset " + offset + ": " + problem
                + "; do not delete or restore files, but run 'sintra rejoin' on the party's folder");
    }
}
