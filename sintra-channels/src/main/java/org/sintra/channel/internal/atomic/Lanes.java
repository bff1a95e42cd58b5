package org.sintra.channel.internal.atomic;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;

/**
 * All the lanes of a channel, and how much of each a party is willing to propose.
 *
 * <p>A faulty party could slow every slot by sending its batches to only some parties. So for a while after a lane has
 * made this party fetch, it is proposed only as far as a quorum reports holding it.
 */
final class Lanes {
    /** For how many slots. A lane under suspicion is slower by one status message, so an honest one loses little. */
    private static final int SUSPICION_SLOTS = 64;

    private final Host<ChannelMessage> host;
    private final Reports reports;
    private final List<Lane> lanes;
    private final long[] suspectUntilSlot;

    /** The checked requests of the parties that want to come back. */
    private final Map<Integer, Comeback> comebacks = new TreeMap<>();

    Lanes(Host<ChannelMessage> host, ChannelState state, Reports reports) {
        this.host = host;
        this.reports = reports;
        this.lanes = state.tips().stream().map(Lane::new).toList();
        this.suspectUntilSlot = new long[lanes.size()];
    }

    Lane get(int lane) {
        return lanes.get(lane);
    }

    /** Goes back to the state and the batches in the journal, given by rising number. */
    void recall(ChannelState state, List<Batch> batches) {
        advanceTo(state);
        for (Batch batch : batches) {
            Lane lane = get(batch.lane());
            if (batch.epoch() < state.epoch() && batch.lane() != host.keyring().self()) {
                continue;
            }
            if (lane.isOnChain(batch.tip())) {
                lane.replace(batch);
            } else if (lane.canAppend(batch)) {
                lane.append(batch);
            } else if (batch.tip().number() > lane.decided().number() && !lane.isOnChain(batch.tip())) {
                lane.addFetched(batch);
            }
        }
    }

    /** A party's proposals and echoes vouch for the batches that it holds, so it keeps them. Its own it has said. */
    void addStreamed(Batch batch) {
        get(batch.lane()).append(batch);
        if (batch.lane() != host.keyring().self()) {
            host.say(Host.NOBODY, new ChannelMessage.Streamed(batch));
        }
    }

    /** Takes a batch of the chain again, which its owner has signed anew. */
    void replace(Batch batch) {
        get(batch.lane()).replace(batch);
        host.say(Host.NOBODY, new ChannelMessage.Streamed(batch));
    }

    void addFetched(Batch batch) {
        get(batch.lane()).addFetched(batch);
        host.say(Host.NOBODY, new ChannelMessage.Streamed(batch));
    }

    void addComeback(Comeback comeback) {
        comebacks.put(comeback.party(), comeback);
    }

    boolean hasComeback(int party) {
        return comebacks.containsKey(party);
    }

    List<Comeback> comebacks() {
        return List.copyOf(comebacks.values());
    }

    List<Tip> held() {
        return lanes.stream().map(Lane::held).toList();
    }

    long bytes() {
        return lanes.stream().mapToLong(Lane::bytes).sum();
    }

    void suspect(int lane, long slot) {
        suspectUntilSlot[lane] = slot + SUSPICION_SLOTS;
    }

    List<Tip> proposable(long slot) {
        return IntStream.range(0, lanes.size())
                .mapToObj(lane -> slot < suspectUntilSlot[lane]
                        ? reports.heldByQuorum(lane, get(lane))
                        : get(lane).held())
                .toList();
    }

    void advanceTo(ChannelState state) {
        comebacks.values().removeIf(comeback -> !comeback.follows(state));
        for (int lane = 0; lane < lanes.size(); lane++) {
            if (get(lane).advanceTo(state.tips().get(lane))) {
                host.note(Event.FORK_DROPPED);
            }
            get(lane).dropBefore(state.epoch());
        }
    }
}
