package org.sintra;

/** The call can never succeed, because its instance, node, replica or witness has ended. The message says why. */
public final class ClosedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    /** An exception whose message is the reason. */
    public ClosedException(String reason) {
        super(reason);
    }
}
