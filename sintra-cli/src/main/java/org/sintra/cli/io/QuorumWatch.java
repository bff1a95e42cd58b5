package org.sintra.cli.io;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.sintra.NodeStatus;
import org.sintra.internal.link.Mismatch;
import org.sintra.internal.node.Outlook;

/** Tells the operator whom a party without a quorum waits for, again when that changes, and when the wait is over. */
public final class QuorumWatch {
    /** Parties that start together link up within this time, and a dropped link comes back. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** Keeps a flapping link from flooding the terminal. */
    private static final Duration GAP = Duration.ofSeconds(5);

    private final Consumer<String> operator;
    private boolean wasEverLinked;
    private Duration quietUntil = GRACE;
    private Optional<String> lastSaid = Optional.empty();

    public QuorumWatch(Consumer<String> operator) {
        this.operator = operator;
    }

    /**
     * Takes the time since the start and the node's status now.
     *
     * @throws IOException if the party can never have a quorum
     */
    public void check(Duration now, NodeStatus status, int faults) throws IOException {
        if (status.hasLeft()
                || status.peers().stream().anyMatch(peer -> peer.problem().equals(Optional.of(Outlook.STOPPED)))) {
            return;
        }
        // What strangers say is not proven, so it cannot end a party that has met its own group.
        wasEverLinked |= status.peers().stream().anyMatch(NodeStatus.Peer::isLinked);
        if (!wasEverLinked && isAmongStrangers(status, faults)) {
            throw new IOException(
                    "this party holds keys of another group than its peers; give every party its folder from one deal");
        }
        update(now, missing(status));
    }

    /** The peers without a link, and why; empty while there is a quorum. */
    static Optional<String> missing(NodeStatus status) {
        if (status.hasQuorum()) {
            return Optional.empty();
        }
        return Optional.of(status.peers().stream()
                .filter(peer -> !peer.isLinked())
                .map(peer -> peer.name()
                        + peer.problem().map(why -> " (" + why + ")").orElse(""))
                .collect(Collectors.joining(", ")));
    }

    /** Whether more than t peers answer with the keys of another group, so that this party can never have a quorum. */
    static boolean isAmongStrangers(NodeStatus status, int faults) {
        Optional<String> foreign = Optional.of(Mismatch.GROUP.phrase());
        return status.peers().stream()
                        .filter(peer -> peer.problem().equals(foreign))
                        .count()
                > faults;
    }

    /** Takes the time since the start and what {@link #missing} says now. */
    void update(Duration now, Optional<String> missing) {
        if (missing.isEmpty()) {
            if (lastSaid.isPresent()) {
                operator.accept("a quorum is linked; the wait is over");
            }
            lastSaid = missing;
            quietUntil = Collections.max(List.of(quietUntil, now.plus(GRACE)));
        } else if (!missing.equals(lastSaid) && now.compareTo(quietUntil) >= 0) {
            operator.accept("no quorum; waiting for " + missing.get());
            lastSaid = missing;
            quietUntil = now.plus(GAP);
        }
    }
}
