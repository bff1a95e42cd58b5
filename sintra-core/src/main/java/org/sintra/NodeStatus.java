package org.sintra;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.node.Outlook;
import org.sintra.internal.node.PeerReport;

/** A node's view of its peers at one moment. */
public final class NodeStatus {
    /** One of the other parties. */
    public static final class Peer {
        private final String name;
        private final PeerReport report;

        private Peer(String name, PeerReport report) {
            this.name = name;
            this.report = report;
        }

        public int index() {
            return report.index();
        }

        public String name() {
            return name;
        }

        public boolean isLinked() {
            return report.isLinked();
        }

        /** Why it is not linked, as one printable phrase, if that is known. */
        public Optional<String> problem() {
            return report.problem();
        }

        /** How many {@linkplain Fault faults} of this peer the node has seen. */
        public long faults() {
            return report.faults();
        }

        @Override
        public String toString() {
            return name + ": " + (isLinked() ? "linked" : problem().orElse("not linked"));
        }
    }

    private final List<Peer> peers;
    private final boolean hasQuorum;
    private final boolean hasLeft;

    NodeStatus(Outlook outlook, boolean isRunning) {
        Group group = new Group(outlook.member().group());
        this.hasLeft = outlook.member().hasLeft();
        this.peers = outlook.peers().stream()
                .map(report -> new Peer(group.partyName(report.index()), report))
                .toList();
        long reachable = 1 + peers.stream().filter(Peer::isLinked).count();
        this.hasQuorum =
                isRunning && !hasLeft && reachable >= group.verifier().quorums().allButFaulty();
    }

    /** The other parties, in the group's order. */
    public List<Peer> peers() {
        return peers;
    }

    /** Whether the node runs, and it and its linked peers are at least n−t, as progress needs. */
    public boolean hasQuorum() {
        return hasQuorum;
    }

    /** Whether a change of membership has removed this party. Its channels have then closed, and it has no shares. */
    public boolean hasLeft() {
        return hasLeft;
    }

    @Override
    public String toString() {
        return peers.toString();
    }
}
