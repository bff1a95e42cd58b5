package org.sintra.broadcast;

import org.sintra.Node;
import org.sintra.internal.broadcast.ReliableMachine;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Bytes;

/**
 * A broadcast in which all honest parties receive the same payload or none receives any, whatever the sender does. It
 * takes three message delays and no signatures, and every party sends the payload to every other.
 */
public final class ReliableBroadcast extends Broadcast {
    private final Handle.Inputs<ReliableMachine> machine;

    /** Joins the broadcast of the party with the index {@code sender}. */
    public ReliableBroadcast(Node node, String basepid, int sender) {
        super(node, basepid, sender);
        machine = handle().start(ReliableMachine.blueprint(handle().id(), payload::complete));
    }

    @Override
    void start(Bytes message) {
        machine.submit(running -> running.send(message));
    }
}
