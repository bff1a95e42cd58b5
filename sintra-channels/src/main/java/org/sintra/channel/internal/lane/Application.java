package org.sintra.channel.internal.lane;

import java.util.List;

/** The other side of a channel's machine. All calls are made on the protocol thread and return at once. */
public interface Application extends Outgoing {
    /** A machine starts. After a refresh or a change of membership, that happens again. */
    default void starting() {}

    /** This party's lane is ready, and its next message gets this number, or follows on from an earlier machine's. Nothing is taken before. */
    void resume(long nextSequence, boolean hasVotedToClose);

    /**
     * A slot's batches, which are on disk. After a restart or a jump, what comes before them has not been handed over.
     *
     * @param end the position after all that has been ordered
     */
    void deliver(List<OrderedBatch> batches, long end);

    /** Sealed batches whose places are fixed and on disk. They are delivered once they have been opened. */
    void determined(List<OrderedBatch> batches);

    /** The messages before this position are no longer kept. */
    void pruned(long position);

    /** The first position that the reader still wants kept. */
    long pinnedPosition();

    /** Whether the pinned position lies outside this range. After a no, the machine waits for {@link ChannelMachine#wake}. */
    boolean isClearOf(long from, long to);

    /** So many of this party's own messages have been ordered. */
    void ordered(long count);

    /** The group has ordered batches in this party's lane that its journal does not know, so it can send no more. */
    void laneLost();

    /** In place of {@link #resume}: this party has lost its journal, and this kind of channel cannot let it back in. */
    void muted();

    /** The party is leaving the group: takes no more messages, and tells whether the lane has taken all. */
    default boolean drain() {
        return true;
    }

    /** Nothing more will be ordered. This is the last call. */
    void closed();
}
