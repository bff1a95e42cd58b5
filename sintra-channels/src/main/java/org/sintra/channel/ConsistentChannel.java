package org.sintra.channel;

import org.sintra.Node;
import org.sintra.channel.internal.fifo.FifoMachine;
import org.sintra.internal.machine.InstanceKind;

/**
 * A channel on which no two honest parties receive different messages under one sender and sequence number. Every
 * message of an honest party reaches all of them, in its sender's order, unless the channel closes first. A faulty
 * party's may reach only some.
 *
 * <p>A batch costs a number of packets that is linear in the size of the group, where on a {@link ReliableChannel} it is
 * quadratic. In return, a message on an idle channel arrives after three message delays and not two.
 *
 * <p>As on a reliable channel, <b>positions are each party's own</b>, <b>parties may end on different sets of
 * messages</b>, and a party that has lost its journal only listens.
 */
public final class ConsistentChannel extends Channel {
    /** Joins the channel, and reads it from its first message. */
    public ConsistentChannel(Node node, String pid) {
        this(node, pid, 0);
    }

    /** Joins the channel, and reads it from the given position of this party's. */
    public ConsistentChannel(Node node, String pid, long position) {
        super(node, pid, position);
        start(FifoMachine.blueprint(handle().id(), InstanceKind.CONSISTENT_CHANNEL, settings(), new MachineSide(this)));
    }
}
