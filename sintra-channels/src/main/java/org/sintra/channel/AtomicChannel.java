package org.sintra.channel;

import org.sintra.Node;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.ChannelSettings;
import org.sintra.internal.node.Handle;

/**
 * A channel on which every honest party receives the same messages in the same order. Every message of an honest party
 * is among them, unless the channel closes first. On an idle channel a message arrives four message delays after it is
 * sent.
 */
public final class AtomicChannel extends Channel {

    private final Handle.Inputs<AtomicMachine> machine;

    /** Joins the channel, and reads it from its first message. */
    public AtomicChannel(Node node, String pid) {
        this(node, pid, 0);
    }

    /** Joins the channel, and reads it from the given position. */
    public AtomicChannel(Node node, String pid, long position) {
        super(checkBeforeOpening(node, position), pid);
        seek(position);
        ChannelSettings settings = new ChannelSettings(handle().hasFastPath(), handle().retentionBytes());
        machine = handle().start(AtomicMachine.blueprint(handle().id(), settings, new MachineSide(this)));
        handle().awaitStart();
    }

    @Override
    void replay(long position) {
        machine.submit(running -> running.replay(position, inbox::replayed));
    }

    @Override
    void wake() {
        machine.submit(AtomicMachine::wake);
    }

    /** A bad position must not use up the id. */
    private static Node checkBeforeOpening(Node node, long position) {
        checkPosition(position);
        return node;
    }
}
