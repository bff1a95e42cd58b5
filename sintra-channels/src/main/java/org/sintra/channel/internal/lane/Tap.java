package org.sintra.channel.internal.lane;

import java.util.Optional;
import java.util.OptionalLong;

/** What the library's own services need of a channel beyond its API. It is thread-safe. */
public interface Tap {
    /** Sets what runs, on any thread, whenever one of the answers here may have changed. It must not block. */
    void watch(Runnable action);

    /** The next delivery, if it is there. It throws as a receive does. */
    Optional<Delivered> poll();

    /** The reader's. */
    long position();

    /** The position after all that this party can deliver so far. It is not known while a change of membership keeps the channel from starting. */
    OptionalLong end();

    /** Keeps the messages from this position on, beyond the retention if need be, and without holding the channel back. */
    void keepFrom(long position);

    /** Up to where the channel would be trimmed, if that alone keeps it from being. */
    OptionalLong overdueUpTo();
}
