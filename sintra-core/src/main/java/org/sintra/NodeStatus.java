package org.sintra;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.node.ChannelReport;
import org.sintra.internal.node.Outlook;
import org.sintra.internal.node.PeerReport;

/** A node's view of its peers and channels at one moment. It is immutable. Faulty peers can make their own round trips and lags look better or worse than they are. */
public final class NodeStatus {

    /** One of the other parties. */
    public static final class Peer {
        private final PeerReport report;

        private Peer(PeerReport report) {
            this.report = report;
        }

        /** Its number in the group. */
        public int index() {
            return report.index();
        }

        /** As in the group file. */
        public String name() {
            return report.name();
        }

        /** Whether both connections to it are up. */
        public boolean isLinked() {
            return report.isLinked();
        }

        /** Why it is not linked, as one printable phrase, if that is known. */
        public Optional<String> problem() {
            return report.problem();
        }

        /** A running mean, while it is linked and once it has been measured. */
        public Optional<Duration> roundTrip() {
            return report.roundTrip();
        }

        /** How far its last report, or else the start, is behind this party, on the channel where that is most: in slots, or without total order in batches. */
        public long lag() {
            return report.lag();
        }

        /** How many {@linkplain Fault faults} of this peer the node has seen since it started or the keys last changed. */
        public long faults() {
            return report.faults();
        }

        @Override
        public String toString() {
            return name() + ": " + (isLinked() ? "linked" : problem().orElse("not linked"));
        }
    }

    /** One channel that runs on the node, whether an application's or a service's. */
    public static final class ChannelStatus {
        private final ChannelReport report;

        private ChannelStatus(ChannelReport report) {
            this.report = report;
        }

        /** That under which it was opened. */
        public String id() {
            return report.id();
        }

        /** The position that its next message will have. */
        public long position() {
            return report.position();
        }

        /** The size of the batches, from all senders, that this party holds and that have no position yet. */
        public long backlogBytes() {
            return report.backlogBytes();
        }

        /** The slots that their leaders have won, since the channel was opened or the keys last changed. A channel without total order has none. */
        public long fastSlots() {
            return report.fastSlots();
        }

        /** Likewise, those that went to the coin. */
        public long slowSlots() {
            return report.slowSlots();
        }

        @Override
        public String toString() {
            return id() + " at " + position();
        }
    }

    private final Outlook outlook;

    NodeStatus(Outlook outlook) {
        this.outlook = outlook;
    }

    /** That of this party. */
    public String name() {
        return outlook.name();
    }

    /** That of its keys. */
    public long epoch() {
        return outlook.epoch();
    }

    /** The other parties, in the group's order. */
    public List<Peer> peers() {
        return outlook.peers().stream().map(Peer::new).toList();
    }

    /** Those that are open, in the order of their ids. */
    public List<ChannelStatus> channels() {
        return outlook.channels().stream().map(ChannelStatus::new).toList();
    }

    /** The size of its journal and snapshots on disk, up to five seconds ago. */
    public long diskBytes() {
        return outlook.diskBytes();
    }

    /** Whether the node runs, and it and its linked peers are at least n−t, as progress needs. */
    public boolean hasQuorum() {
        return outlook.hasQuorum();
    }

    /**
     * How many more parties can fail before the group may stall, as far as this one can tell. A peer that is not linked, or of which it has seen a fault, counts as failed. It is
     * negative if too many have.
     */
    public int failuresToSpare() {
        return outlook.failuresToSpare();
    }

    /** Whether a change of membership has removed this party. Its channels have then closed, and it has no shares. */
    public boolean hasLeft() {
        return outlook.hasLeft();
    }

    @Override
    public String toString() {
        return peers().toString();
    }
}
