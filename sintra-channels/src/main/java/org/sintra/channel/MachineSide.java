package org.sintra.channel;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;

/** A {@link Channel} as its machine sees it. The machine outlives the channel's closing, so this then lets go of it. */
final class MachineSide implements Application {
    private static final Logger LOG = LogManager.getLogger(Channel.class);

    private @Nullable Channel channel;
    private boolean hasLostLane;

    MachineSide(Channel channel) {
        this.channel = channel;
    }

    @Override
    public List<Bytes> take(int maxBytes, int maxSingleBytes) {
        return channel().outgoing.take(maxBytes, maxSingleBytes);
    }

    @Override
    public Optional<Ciphertext> takeCiphertext(int maxBytes) {
        return channel().outgoing.takeCiphertext(maxBytes);
    }

    @Override
    public int nextSize() {
        return channel().outgoing.nextSize();
    }

    @Override
    public boolean isFinished() {
        return channel().outgoing.isFinished();
    }

    @Override
    public void starting() {
        channel().inbox.onNewMachine();
    }

    @Override
    public boolean drain() {
        if (channel == null) {
            return true;
        }
        channel.outgoing.refuse("this party is leaving the group, and sends no more on " + channel);
        return channel.outgoing.isEmpty();
    }

    @Override
    public void resume(long nextSequence, boolean hasVotedToClose) {
        if (hasVotedToClose) {
            channel().inbox.stopHoldingBack();
            channel().outgoing.refuse("this party has voted to close " + channel);
        }
        channel().outgoing.open(nextSequence);
    }

    @Override
    public void deliver(List<OrderedBatch> batches, long end) {
        channel().inbox.deliver(batches, end);
    }

    @Override
    public void determined(List<OrderedBatch> batches) {
        channel().inbox.determined(batches);
    }

    @Override
    public void pruned(long position) {
        channel().tap.onPruned(position);
        channel().inbox.pruned(position);
    }

    @Override
    public long pinnedPosition() {
        return Math.min(channel().inbox.pinnedPosition(), channel().tap.keptPosition());
    }

    @Override
    public boolean isClearOf(long from, long to) {
        channel().tap.onWanted(to);
        return channel().inbox.isClearOf(from, to);
    }

    @Override
    public void ordered(long count) {
        channel().outgoing.ordered(count);
    }

    @Override
    public void laneLost() {
        channel().onLaneLost();
        String reason = "this party sent on " + channel
                + " before it was restarted without its journal, so it can only receive there";
        if (!hasLostLane) {
            hasLostLane = true;
            LOG.warn("Nothing that is sent from now on, or was since the start, will be delivered: {}", reason);
            channel().outgoing.end(reason);
        }
    }

    @Override
    public void muted() {
        channel()
                .outgoing
                .end("this party has lost a journal in which it may have used " + channel
                        + ", so it can only receive there; to send again, use an id that its rejoin rules out");
    }

    @Override
    public void closed() {
        channel().onClosed();
        channel = null;
    }

    private Channel channel() {
        return requireNonNull(channel);
    }
}
