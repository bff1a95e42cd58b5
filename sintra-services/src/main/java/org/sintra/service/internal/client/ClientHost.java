package org.sintra.service.internal.client;

import java.time.Duration;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.SessionId;

/** All that a {@link Requester} can do. No call comes back into it before it returns. */
public interface ClientHost {
    /** Does nothing if there is no connection to the party. */
    void send(int party, Ask ask);

    boolean isWritable(int party);

    long nanoTime();

    void after(Duration delay, Runnable action);

    /** An id that nobody has used or can guess. */
    SessionId newSession();

    /** Encrypts for the service's secure channel, with fresh randomness. */
    Bytes encrypt(Bytes bundle);
}
