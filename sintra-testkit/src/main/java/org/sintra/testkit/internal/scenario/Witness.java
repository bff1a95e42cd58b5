package org.sintra.testkit.internal.scenario;

import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Hears what the {@link ChannelUser}s of all nodes do and get, and holds that against the channel's guarantees. */
interface Witness {
    void onSent(SimulatedNode node, Bytes payload);

    void onCloseVote(SimulatedNode node);

    /** The node says that so many of its messages have survived. The rest must never appear. */
    void onResumed(SimulatedNode node, long kept);

    /** The node has told its application that the channel has come this far. Only a lost disk may take that back. */
    void onReached(SimulatedNode node, long end);

    /** An honest node has handed over a batch, perhaps not for the first time. */
    void onDelivered(SimulatedNode node, OrderedBatch ordered);

    void onReportedOrdered(SimulatedNode node, long count);

    /** The node skips to a position. */
    default void onGap(SimulatedNode node, long end) {}
}
