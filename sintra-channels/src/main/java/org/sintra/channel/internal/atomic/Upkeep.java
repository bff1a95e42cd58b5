package org.sintra.channel.internal.atomic;

import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.Released;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.atomic.Kept.Reached;
import org.sintra.channel.internal.atomic.Kept.Settled;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.internal.machine.Host;

/** Keeps a party's state in its journal, and withdraws what it has said once nobody needs that any more. */
final class Upkeep {
    /** A slot's votes and shares are still said for this many slots after it, for parties that are just behind. */
    static final int LINGERING_SLOTS = 2;

    private final Host<ChannelMessage> host;
    private final Lanes lanes;
    private final History history;
    private final Backlog backlog;

    /** The number of this party's last batch that was ordered before the latest slot. */
    private long ownOrderedEarlier;

    Upkeep(Host<ChannelMessage> host, Lanes lanes, History history, Backlog backlog) {
        this.host = host;
        this.lanes = lanes;
        this.history = history;
        this.backlog = backlog;
    }

    /** Own batches of the slot just ended stay: a peer that has not been sent them yet would have to fetch them. */
    void onSlotEnded(ChannelState before, ChannelState after) {
        ownOrderedEarlier = before.tips().get(host.keyring().self()).number();
        record(after);
    }

    /** On a secure channel, this happens in the middle of a slot too. */
    void record(ChannelState state) {
        long openedSlot = backlog.delivered(state).slot();
        boolean isClosed = state.isClosed(host.keyring().verifier().quorums());
        host.withdraw((to, said) -> said instanceof Streamed streamed
                ? (isClosed || !isOfUse(to, streamed.batch()))
                        && !backlog.needs(streamed.batch().tip())
                : isObsolete(said, state.slot(), openedSlot)
                        || (isClosed && said instanceof InSlot && said.isBinding()));
        host.say(Host.NOBODY, new Reached(state, history.firstSlot()));
    }

    private boolean isOfUse(int recipient, Batch batch) {
        return recipient == Host.NOBODY
                ? lanes.get(batch.lane()).find(batch.tip()).isPresent()
                : batch.tip().number() > ownOrderedEarlier;
    }

    private static boolean isObsolete(ChannelMessage said, long slot, long openedSlot) {
        return said instanceof Reached
                || (said instanceof Fetch fetch && fetch.slot() < slot)
                || (said instanceof InSlot part && part.slot() + LINGERING_SLOTS < slot)
                || (said instanceof Settled settled && settled.before().slot() < openedSlot)
                || (said instanceof Released released && released.slot() + LINGERING_SLOTS < openedSlot);
    }
}
