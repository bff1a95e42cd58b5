package org.sintra.internal.broadcast;

import org.sintra.internal.machine.Machine;
import org.sintra.internal.wire.Bytes;

/** A machine that spreads one payload from one sender. */
public interface BroadcastMachine<M> extends Machine<M> {
    /** Called once, at the sender. */
    void send(Bytes payload);
}
