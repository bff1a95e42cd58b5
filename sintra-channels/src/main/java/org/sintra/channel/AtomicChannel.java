package org.sintra.channel;

import java.util.Optional;
import org.sintra.Node;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.Secrecy;

/**
 * A channel on which every honest party receives the same messages in the same order. Every message of an honest party
 * is among them, unless the channel closes first. On an idle channel a message arrives four message delays after it is
 * sent.
 */
public sealed class AtomicChannel extends Channel permits SecureAtomicChannel {
    /** Joins the channel, and reads it from its first message. */
    public AtomicChannel(Node node, String pid) {
        this(node, pid, 0);
    }

    /** Joins the channel, and reads it from the given position. */
    public AtomicChannel(Node node, String pid, long position) {
        this(node, pid, position, Optional.empty());
    }

    AtomicChannel(Node node, String pid, long position, Optional<Secrecy> secrecy) {
        super(node, pid, position);
        start(AtomicMachine.blueprint(handle().id(), settings(), secrecy, new MachineSide(this)));
    }
}
