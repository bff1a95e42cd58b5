package org.sintra.internal.wire;

/** Bytes that are not the one encoding of any value. The message never quotes them. */
public final class MalformedException extends Exception {
    private static final long serialVersionUID = 1;

    public MalformedException(String message) {
        // A peer can cause any number of these, so they skip the cost of a stack trace.
        super(message, null, false, false);
    }
}
