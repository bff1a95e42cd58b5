package org.sintra.channel;

import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.Node;
import org.sintra.channel.internal.atomic.Application;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.ChannelSettings;
import org.sintra.channel.internal.atomic.OrderedBatch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Bytes;

/**
 * A channel on which every honest party receives the same messages in the same order. Every message of an honest party
 * is among them, unless the channel closes first. On an idle channel a message arrives four message delays after it is
 * sent.
 */
public final class AtomicChannel extends Channel {
    private static final Logger LOG = LogManager.getLogger(AtomicChannel.class);

    private final Handle.Inputs<AtomicMachine> machine;

    /** Joins the channel, and reads it from its first message. */
    public AtomicChannel(Node node, String pid) {
        this(node, pid, 0);
    }

    /** Joins the channel, and reads it from the given position. */
    public AtomicChannel(Node node, String pid, long position) {
        super(checkBeforeOpening(node, position), pid);
        seek(position);
        ChannelSettings settings = new ChannelSettings(handle().hasFastPath(), ChannelLimits.RETENTION_BYTES);
        machine = handle().start(AtomicMachine.blueprint(handle().id(), settings, new MachineSide()));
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

    private final class MachineSide implements Application {
        private boolean hasLostLane;

        @Override
        public List<Bytes> take(int maxBytes, int maxSingleBytes) {
            return outgoing.take(maxBytes, maxSingleBytes);
        }

        @Override
        public boolean isFinished() {
            return outgoing.isFinished();
        }

        @Override
        public void deliver(List<OrderedBatch> batches) {
            inbox.deliver(batches);
        }

        @Override
        public boolean hasRoom() {
            return inbox.hasRoom();
        }

        @Override
        public void ordered(long count) {
            outgoing.ordered(count);
        }

        @Override
        public void laneLost() {
            String reason = "this party sent on " + AtomicChannel.this
                    + " before it was restarted, so it can only receive there";
            if (!hasLostLane) {
                hasLostLane = true;
                LOG.warn("Nothing that is sent from now on, or was since the start, will be delivered: {}", reason);
                outgoing.end(reason);
            }
        }

        @Override
        public void closed() {
            onClosed();
        }
    }
}
