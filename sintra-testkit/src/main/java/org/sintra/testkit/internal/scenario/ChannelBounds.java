package org.sintra.testkit.internal.scenario;

import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.fifo.FifoMachine;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;

/** The bounds on a channel's memory that the manual states. */
final class ChannelBounds {
    /** Generous for the votes of three slots, each a few rounds for each candidate. */
    private static final int SLOT_MESSAGES_PER_PARTY = 100;

    /** A replay's slots, each with a decision and some batches of each lane. */
    private static final int REPLAY_SLOTS = 128;

    /** A read of 2 MiB, in which no batch takes under 100 bytes, and the end of a run after each at worst. */
    private static final int REPLY_MESSAGES = 2 * (2 << 20) / 100;

    private ChannelBounds() {}

    static void check(SimulatedNode node, AtomicMachine machine, int outboxSize, ChannelSettings settings) {
        long parties = node.world().parties();
        long faults = node.world().quorums().faults();
        long lane = (long) ChannelLimits.WINDOW_BYTES + ChannelLimits.MAX_BATCH_BYTES;
        long slot = parties * (lane + (ChannelLimits.WINDOW_BATCHES + 1L) * ChannelLimits.RETENTION_OVERHEAD_BYTES);
        // Each lane's chain; and of a forked lane, a window for each proposal, for a reported tip and for the decision.
        within(node, "bytes of unordered batches", machine.unorderedBytes(), (parties + faults * (parties + 2)) * lane);
        within(node, "bytes of decided slots", machine.retainedBytes(), settings.recentBytes());
        within(node, "bytes of unopened slots", machine.unopenedBytes(), ChannelLimits.UNOPENED_BYTES + slot);
        // The worst case, with full windows. ChannelRulesTest checks that a light load stays flat.
        within(node, "bytes on disk", node.diskBytes(), 2 * settings.retentionBytes() + 8 * slot);
        long replies = parties * (2 * parties + REPLAY_SLOTS * (parties + 1));
        within(
                node,
                "messages in its outbox",
                outboxSize,
                (2 + parties + faults * (parties + 2)) * ChannelLimits.WINDOW_BATCHES
                        + SLOT_MESSAGES_PER_PARTY * parties
                        + replies);
    }

    static void check(SimulatedNode node, FifoMachine machine, int outboxSize, ChannelSettings settings) {
        long parties = node.world().parties();
        long window = ChannelLimits.WINDOW_BYTES
                + (long) ChannelLimits.WINDOW_BATCHES * ChannelLimits.RETENTION_OVERHEAD_BYTES;
        // Each lane's chain, and a run from each peer.
        within(
                node,
                "bytes of undelivered batches",
                machine.undeliveredBytes(),
                2 * parties * ChannelLimits.WINDOW_BYTES);
        // For each number in each lane, the honest parties' tally, one for each fork or lie, and a certificate.
        within(node, "tallies", machine.openTallies(), parties * (parties + 1) * (ChannelLimits.WINDOW_BATCHES + 1));
        within(node, "bytes on disk", node.diskBytes(), 2 * settings.retentionBytes() + 8 * parties * window);
        // A batch and an echo for each number in each lane, a few reports, and a reply to each peer.
        within(
                node,
                "messages in its outbox",
                outboxSize,
                parties * (2L * ChannelLimits.WINDOW_BATCHES + 8 + REPLY_MESSAGES));
    }

    private static void within(SimulatedNode node, String what, long amount, long bound) {
        if (amount > bound) {
            throw new Violation("memory: " + node + " holds " + amount + " " + what + ", over the bound of " + bound);
        }
    }
}
