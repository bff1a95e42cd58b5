package org.sintra;

/** The call can never succeed, because its instance or its node has ended. The message says why. */
public final class ClosedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public ClosedException(String reason) {
        super(reason);
    }
}
