package org.sintra.channel.internal.atomic;

import java.util.List;
import java.util.stream.IntStream;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.Tip;

/**
 * All the lanes of a channel, and how much of each a party is willing to propose.
 *
 * <p>A faulty party could slow every slot by sending its batches to only some parties. So for a while after a lane has
 * made this party fetch, it is proposed only as far as a quorum reports holding it.
 */
final class Lanes {
    /** For how many slots. A lane under suspicion is slower by one status message, so an honest one loses little. */
    private static final int SUSPICION_SLOTS = 64;

    private final Reports reports;
    private final List<Lane> lanes;
    private final long[] suspectUntilSlot;

    Lanes(ChannelState state, Reports reports) {
        this.reports = reports;
        this.lanes = state.tips().stream().map(Lane::new).toList();
        this.suspectUntilSlot = new long[lanes.size()];
    }

    Lane get(int lane) {
        return lanes.get(lane);
    }

    List<Tip> held() {
        return lanes.stream().map(Lane::held).toList();
    }

    long bytes() {
        return lanes.stream().mapToLong(Lane::bytes).sum();
    }

    void forcedFetch(int lane, long slot) {
        suspectUntilSlot[lane] = slot + SUSPICION_SLOTS;
    }

    List<Tip> proposable(long slot) {
        return IntStream.range(0, lanes.size())
                .mapToObj(lane -> slot < suspectUntilSlot[lane]
                        ? reports.heldByQuorum(lane, get(lane))
                        : get(lane).held())
                .toList();
    }

    void advanceTo(ChannelState state, Runnable whenForkIsDropped) {
        for (int lane = 0; lane < lanes.size(); lane++) {
            if (get(lane).advanceTo(state.tips().get(lane))) {
                whenForkIsDropped.run();
            }
        }
    }
}
