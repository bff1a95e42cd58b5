package org.sintra.internal.broadcast;

import org.sintra.internal.machine.Machine;
import org.sintra.internal.wire.Bytes;

/** A machine that spreads one payload from one sender. */
public interface BroadcastMachine<M> extends Machine<M> {
    /** Called at the sender. Only its first payload counts, even if that was sent before a restart. */
    void send(Bytes payload);
}
