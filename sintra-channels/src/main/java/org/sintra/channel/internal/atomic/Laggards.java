package org.sintra.channel.internal.atomic;

import com.google.common.collect.EvictingQueue;
import java.util.Queue;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.PartySet;

/**
 * Spares the peers that are far behind this party's batches and votes. They would have to drop them and get them again in
 * a replay, and receiving all twice halves the pace at which they catch up.
 *
 * <p>A peer is judged by its own status, so a lie harms only the liar. The distance is measured in bytes as well as slots,
 * since the status of a distant peer that keeps up is many slots old when it arrives.
 */
final class Laggards {
    private static final int MARK_BYTES = 1 << 20;

    /** A peer is far behind if it lacks this many marks, and {@link CatchUp#FAR_BEHIND_SLOTS}. */
    private static final int FAR_BEHIND_MARKS = 16;

    private final Host<ChannelMessage> host;
    private final Reports reports;

    /** The latest slots that have each completed another {@link #MARK_BYTES}. */
    private final Queue<Long> marks = EvictingQueue.create(FAR_BEHIND_MARKS);

    private long unmarkedBytes;

    /** A peer that has not delivered this slot is far behind. */
    private long farSlot = -1;

    Laggards(Host<ChannelMessage> host, Reports reports) {
        this.host = host;
        this.reports = reports;
    }

    void onDecided(PastSlot past) {
        for (unmarkedBytes += past.weight(); unmarkedBytes >= MARK_BYTES; unmarkedBytes -= MARK_BYTES) {
            marks.add(past.slot());
        }
        if (marks.size() == FAR_BEHIND_MARKS) {
            farSlot = Math.min(marks.element(), past.slot() - CatchUp.FAR_BEHIND_SLOTS);
            onStatus();
        }
    }

    void onStatus() {
        int parties = host.keyring().verifier().quorums().parties();
        host.spare(PartySet.where(parties, peer -> reports.isShortOf(peer, farSlot)));
    }
}
