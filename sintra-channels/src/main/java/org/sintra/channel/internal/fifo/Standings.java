package org.sintra.channel.internal.fifo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.sintra.channel.internal.fifo.FifoMessage.Status;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;

/** What the peers say of how far they have come, set against this party. Any t of them may lie. */
final class Standings {
    private final Quorums quorums;
    private final Tracks tracks;
    private final List<Status> latest;

    Standings(Quorums quorums, Tracks tracks) {
        this.quorums = quorums;
        this.tracks = tracks;
        this.latest = new ArrayList<>(Collections.nCopies(quorums.parties(), Status.initial(quorums.parties())));
    }

    void put(int peer, Status status) {
        latest.set(peer, status);
    }

    Status of(int peer) {
        return latest.get(peer);
    }

    /** By how many batches the peer is ahead in a lane. */
    long lead(int peer, int lane) {
        return of(peer).delivered().get(lane) - delivered(lane);
    }

    /** By how many batches the peer is behind, in all lanes together. */
    long lag(int peer) {
        return IntStream.range(0, quorums.parties())
                .mapToLong(lane -> Math.max(0, -lead(peer, lane)))
                .sum();
    }

    boolean isAhead(int peer) {
        return inAnyLane(lane -> lead(peer, lane) > 0);
    }

    boolean isBehind(int peer) {
        return !of(peer).isClosed() && inAnyLane(lane -> lead(peer, lane) < 0);
    }

    boolean isHonestPeerAhead() {
        return inAnyLane(lane -> isHonestPeerAheadIn(lane, 1));
    }

    boolean isHonestPeerAheadIn(int lane, long batches) {
        return includesHonest(peer -> lead(peer, lane) >= batches);
    }

    /**
     * Whether the lane's next batch may be gone for good. A peer that has closed counts in every lane once it has pruned
     * in one: it delivers nothing more, so it may be of no help in either.
     */
    boolean isPruned(int lane) {
        return includesHonest(
                peer -> hasPruned(peer, lane) || (of(peer).isClosed() && inAnyLane(each -> hasPruned(peer, each))));
    }

    private boolean hasPruned(int peer, int lane) {
        return of(peer).pruned().get(lane) > delivered(lane);
    }

    private long delivered(int lane) {
        return tracks.get(lane).delivered().number();
    }

    private boolean inAnyLane(IntPredicate test) {
        return IntStream.range(0, quorums.parties()).anyMatch(test);
    }

    private boolean includesHonest(IntPredicate peers) {
        return PartySet.where(quorums.parties(), peers).size() >= quorums.oneHonest();
    }
}
