package org.sintra.channel.internal.atomic;

import java.util.List;
import org.sintra.channel.internal.lane.Outgoing;

/** The other side of a channel's machine. All calls are made on the protocol thread and return at once. */
public interface Application extends Outgoing {
    /** A slot's batches. After a jump to a checkpoint, the first does not follow on from the last before. */
    void deliver(List<OrderedBatch> batches);

    /** Whether the reader keeps up. After a no, the machine waits for {@link AtomicMachine#wake}. */
    boolean hasRoom();

    /** So many of this party's own messages have been ordered. */
    void ordered(long count);

    /** The group has ordered batches in this party's lane that this process did not make, so it can send no more. */
    void laneLost();

    /** Nothing more will be delivered. */
    void closed();
}
