package org.sintra.channel.internal.atomic;

import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.sintra.channel.internal.atomic.ChannelMessage.Status;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Quorums;

/** The latest status of each peer. Any t of them may be lies, so they steer what is asked of whom and nothing more. */
final class Reports {
    private final Quorums quorums;
    private final Map<Integer, Status> byPeer = new TreeMap<>();

    Reports(Quorums quorums) {
        this.quorums = quorums;
    }

    /** Returns whether it is news. */
    boolean put(int peer, Status status) {
        return !status.equals(byPeer.put(peer, status));
    }

    /** By how many slots the peer last said that it was short of this one. */
    long lag(int peer, long slot) {
        Status status = byPeer.get(peer);
        return Math.max(0, slot - (status == null ? 0 : status.slot()));
    }

    /** Whether the peer says that it has decided this slot. */
    boolean isPast(int peer, long slot) {
        Status status = byPeer.get(peer);
        return status != null && status.slot() > slot;
    }

    /** Whether the peer says that it needs no shares for this slot or an earlier one. */
    boolean hasOpened(int peer, long slot) {
        Status status = byPeer.get(peer);
        return status != null && status.openedSlot() > slot;
    }

    /** Whether the peer says that it has not decided this slot. */
    boolean isShortOf(int peer, long slot) {
        return byPeer.containsKey(peer) && !isPast(peer, slot);
    }

    /** Whether the peer says that it has decided this slot, and still keeps it. */
    boolean keeps(int peer, long slot) {
        Status status = byPeer.get(peer);
        return status != null && status.oldestSlot() <= slot && slot < status.slot();
    }

    /** Whether an honest party has delivered each slot before this one, so that no more shares are needed for those. */
    boolean isOpenedUpTo(long slot) {
        return byPeer.values().stream()
                        .filter(status -> status.openedSlot() >= slot)
                        .count()
                >= quorums.oneHonest();
    }

    boolean isHonestPeerPast(long slot) {
        return byPeer.values().stream().filter(status -> status.slot() > slot).count() >= quorums.oneHonest();
    }

    /**
     * Whether an honest party no longer keeps this slot. Until then it can still be had: t+1 honest parties held its
     * data, and at most t of them have let go.
     */
    boolean isPruned(long slot) {
        return byPeer.values().stream()
                        .filter(status -> status.oldestSlot() > slot)
                        .count()
                >= quorums.oneHonest();
    }

    /** The furthest tip on this party's chain that a quorum holds, this party included. */
    Tip heldByQuorum(int laneIndex, Lane lane) {
        Stream<Tip> reported = byPeer.values().stream()
                .map(status -> status.tips().get(laneIndex))
                .filter(lane::isOnChain);
        return nthFurthest(Stream.concat(Stream.of(lane.held()), reported), quorums.allButFaulty())
                .orElse(lane.decided());
    }

    /**
     * A tip that is no further than one that an honest peer holds, among the peers that are not past the slot. The lane's
     * owner does not count: it could feed a single party, and leave that one to pass its batches on.
     */
    Optional<Tip> heldByHonestPeer(int laneIndex, long slot) {
        return nthFurthest(
                Maps.filterKeys(byPeer, peer -> peer != laneIndex).values().stream()
                        .filter(status -> status.slot() <= slot)
                        .map(status -> status.tips().get(laneIndex)),
                quorums.oneHonest());
    }

    /** Whether the peer says that it has come this far in the lane. */
    boolean hasReached(int peer, int laneIndex, Tip tip) {
        Status status = byPeer.get(peer);
        return status != null && status.tips().get(laneIndex).number() >= tip.number();
    }

    private static Optional<Tip> nthFurthest(Stream<Tip> tips, int rank) {
        return tips.sorted(Comparator.comparingLong(Tip::number).reversed())
                .skip(rank - 1L)
                .findFirst();
    }
}
