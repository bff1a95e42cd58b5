package org.sintra.internal.runtime;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.sintra.internal.machine.Quorums;

/** Estimates the round trip to a quorum. The t slowest peers do not count, so faulty ones cannot inflate it. */
final class RoundTrips {
    /** Each new measure moves a peer's estimate by this fraction of the difference. */
    private static final int SMOOTHING = 4;

    private final Quorums quorums;
    private final Map<Integer, Duration> byPeer = new HashMap<>();
    private Duration toQuorum = Duration.ZERO;

    RoundTrips(Quorums quorums) {
        this.quorums = quorums;
    }

    void measured(int peer, Duration time) {
        byPeer.merge(peer, time, (old, fresh) -> old.plus(fresh.minus(old).dividedBy(SMOOTHING)));
        int peersInQuorum = quorums.allButFaulty() - 1;
        if (byPeer.size() >= peersInQuorum) {
            toQuorum = byPeer.values().stream().sorted().toList().get(peersInQuorum - 1);
        }
    }

    Optional<Duration> to(int peer) {
        return Optional.ofNullable(byPeer.get(peer));
    }

    Duration toQuorum() {
        return toQuorum;
    }
}
