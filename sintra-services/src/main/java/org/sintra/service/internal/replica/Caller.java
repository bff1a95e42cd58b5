package org.sintra.service.internal.replica;

import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Refusal;

/** A connection to a replica from someone who has proved a key. */
public interface Caller {
    Key key();

    /** Whether it has shown the pass of a site. */
    default boolean isEnvoy() {
        return false;
    }

    /** After a no, the replica is told when it is again. */
    boolean isWritable();

    void send(Answer answer);

    /** The replica is done with this. A caller whose asks pile up is not read from. */
    void release(Ask ask);

    /** Closes the connection. */
    void refuse(Refusal why);
}
