package org.sintra.service.internal.replica;

/** A replica's state is not that of the others. */
public final class DivergedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    DivergedException(long position, int differing) {
        super(
                "its state at position " + position + " differs from that of " + differing
                        + " other parties; the state machine is not deterministic, or does not write equal states as equal bytes");
    }
}
