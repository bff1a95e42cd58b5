package org.sintra.internal.machine;

/**
 * One party's side of a protocol. A machine acts only when it is called, and only through its {@link Context}. Any
 * message may come more than once. Its own messages come back to it like those of any party, and count only then.
 */
public interface Machine<M> {
    Receipt receive(int from, M message);

    /** Whether the peer may yet ask for something that it has not been sent. A closing node waits a while for those. */
    default boolean isNeededBy(int peer) {
        return false;
    }
}
