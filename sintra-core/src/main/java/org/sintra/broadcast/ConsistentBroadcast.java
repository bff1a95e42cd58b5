package org.sintra.broadcast;

import java.util.concurrent.atomic.AtomicReference;
import org.sintra.Node;
import org.sintra.internal.broadcast.ConsistentMachine;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Bytes;

/**
 * A broadcast in which no two honest parties receive different payloads, though a faulty sender can leave some with
 * none. It takes three message delays, and only the sender sends the payload.
 */
public sealed class ConsistentBroadcast extends Broadcast permits VerifiableConsistentBroadcast {
    final AtomicReference<UncheckedClosing> closing = new AtomicReference<>();
    final Handle.Inputs<ConsistentMachine> machine;

    /** Joins the broadcast of the party with the index {@code sender}. */
    public ConsistentBroadcast(Node node, String basepid, int sender) {
        super(node, basepid, sender);
        machine = handle().start(ConsistentMachine.blueprint(handle().id(), this::deliver));
    }

    final void deliver(UncheckedClosing delivered) {
        closing.compareAndSet(null, delivered);
        payload.complete(delivered.payload());
    }

    @Override
    final void start(Bytes message) {
        machine.submit(running -> running.send(message));
    }
}
