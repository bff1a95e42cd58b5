package org.sintra.channel;

import org.sintra.Node;
import org.sintra.channel.internal.fifo.FifoMachine;
import org.sintra.internal.machine.InstanceKind;

/**
 * A channel on which every honest party receives the same messages, each sender's in its own order, even if that sender
 * is faulty. Every message of an honest party is among them, unless the channel closes first. On an idle channel a
 * message arrives two message delays after it is sent.
 *
 * <p>Nothing orders the messages of different senders. So <b>positions are each party's own</b>: they never change
 * across its restarts, but only a sender and a sequence number name the same message at two parties.
 *
 * <p>A party closes once it has received all the messages of t+1 parties that voted to close. <b>Parties may end on
 * different sets of messages</b>, so what must reach everyone should be answered before anyone votes.
 *
 * <p>A party that has lost its journal only listens on a channel that it may have used: it cannot send or vote there.
 */
public final class ReliableChannel extends Channel {
    /** Joins the channel, and reads it from its first message. */
    public ReliableChannel(Node node, String pid) {
        this(node, pid, 0);
    }

    /** Joins the channel, and reads it from the given position of this party's. */
    public ReliableChannel(Node node, String pid, long position) {
        super(node, pid, position);
        start(FifoMachine.blueprint(handle().id(), InstanceKind.RELIABLE_CHANNEL, settings(), new MachineSide(this)));
    }
}
