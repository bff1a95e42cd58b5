package org.sintra.channel;

import static com.google.common.base.Preconditions.checkState;

import java.util.Optional;
import java.util.OptionalLong;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.channel.internal.lane.Tap;
import org.sintra.internal.wire.Bytes;

/** A channel's {@link Tap}. Its machine calls the methods that are not the interface's. */
final class ChannelTap implements Tap {
    private final Inbox inbox;
    private volatile Runnable watcher = () -> {};
    private volatile long kept = Long.MAX_VALUE;
    private volatile long wanted;
    private volatile long oldest;

    ChannelTap(Inbox inbox) {
        this.inbox = inbox;
    }

    @Override
    public void watch(Runnable action) {
        watcher = action;
        checkState(inbox.watch(action), "the channel has a subscriber");
    }

    @Override
    public Optional<Delivered> poll() {
        return inbox.poll()
                .map(each -> new Delivered(
                        each.term(),
                        each.position(),
                        each.sender(),
                        each.sequence(),
                        each.isRelayed(),
                        Bytes.wrap(each.takePayload())));
    }

    @Override
    public long position() {
        return inbox.pinnedPosition();
    }

    @Override
    public OptionalLong end() {
        return inbox.hasStarted() ? OptionalLong.of(inbox.endPosition()) : OptionalLong.empty();
    }

    @Override
    public void keepFrom(long position) {
        kept = position;
    }

    @Override
    public OptionalLong overdueUpTo() {
        long position = wanted;
        return keptPosition() < position ? OptionalLong.of(position) : OptionalLong.empty();
    }

    /** A position that has been pruned keeps nothing. */
    long keptPosition() {
        long position = kept;
        return position < oldest ? Long.MAX_VALUE : position;
    }

    void onPruned(long position) {
        oldest = position;
    }

    /** The history would begin at this position if nothing held it back. */
    void onWanted(long position) {
        OptionalLong before = overdueUpTo();
        wanted = position;
        if (!overdueUpTo().equals(before)) {
            watcher.run();
        }
    }
}
