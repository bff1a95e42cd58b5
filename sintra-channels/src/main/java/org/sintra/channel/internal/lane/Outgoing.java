package org.sintra.channel.internal.lane;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;

/** What the application has sent and the lane has not yet taken. */
public interface Outgoing {
    /**
     * Removes the oldest messages up to the next ciphertext, as many as fit into {@code maxBytes} with their lengths. If the
     * first alone is larger, it is taken only if it fits into {@code maxSingleBytes}.
     */
    List<Bytes> take(int maxBytes, int maxSingleBytes);

    /** The size of the oldest message that waits, or 0. */
    int nextSize();

    /** Removes an outsider's ciphertext, if that is the oldest thing and fits. */
    Optional<Ciphertext> takeCiphertext(int maxBytes);

    /** Whether the application has voted to close, and every message that it sent before has been taken. */
    boolean isFinished();
}
