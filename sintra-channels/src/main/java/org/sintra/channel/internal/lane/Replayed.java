package org.sintra.channel.internal.lane;

import java.util.List;

/** Takes what was read back from a channel's history. */
@FunctionalInterface
public interface Replayed {
    /**
     * Called on the protocol thread.
     *
     * @param next the first position from the one asked for that is kept, or that is yet to be ordered
     * @param batches those that follow from there without a gap, if any
     */
    void accept(long asked, long next, List<OrderedBatch> batches);
}
