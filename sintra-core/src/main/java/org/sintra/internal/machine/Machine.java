package org.sintra.internal.machine;

import java.util.List;
import java.util.Optional;

/**
 * One party's side of a protocol. A machine acts only when it is called, and only through its {@link Context}. Any
 * message may come more than once. Its own messages come back to it like those of any party, and count only then.
 */
public interface Machine<M> {
    /**
     * Called once, before all else, with what this party has said or kept in the instance before a restart. The machine
     * must never contradict that. What was said to all comes back through {@link #receive} afterwards.
     */
    void start(List<M> said);

    Receipt receive(int from, M message);

    /** The last call before the machine is dropped, and another is started from the journal within the same process. */
    default void suspend() {}

    /** The party is leaving the group: takes no more from the application, and tells whether all that it has taken is safe. */
    default boolean drain() {
        return true;
    }

    /** Whether it is sure to advance without the peer's {@link Message#isLive live} messages. Dropped ones are not asked for meanwhile. */
    default boolean isCatchingUp(int peer) {
        return false;
    }

    /** How it stands, if it is a channel's. */
    default Optional<Gauge> gauge() {
        return Optional.empty();
    }

    /** Whether the peer may yet ask for something that it has not been sent. A closing node waits a while for those. */
    default boolean isNeededBy(int peer) {
        return false;
    }
}
