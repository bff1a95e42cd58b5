package org.sintra.channel.internal.atomic;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * Whose turn it is to lead. Leadership rotates, and a leader that loses its slot sits out for a number of turns that
 * doubles with each loss and halves with each win. At most t sit out, the newest replacing the oldest, so honest parties
 * keep leading.
 *
 * @param losses for each party, its losses less its wins, from 0 to {@link #MAX_LOSSES}
 * @param bench those who sit out, the oldest first
 */
public record Rota(int leader, List<Integer> losses, List<Absence> bench) {
    /** A dead party is tried again every 256 turns: rarely enough to cost nothing, soon enough once it is back. */
    static final int MAX_LOSSES = 8;

    /** A party that does not lead before this slot. */
    public record Absence(int party, long untilSlot) {}

    static Rota initial(int parties) {
        return new Rota(0, Collections.nCopies(parties, 0), List.of());
    }

    static Rota read(Decoder in, int parties) throws MalformedException {
        return new Rota(
                in.number(parties - 1),
                in.list(parties, parties, each -> each.number(MAX_LOSSES)),
                in.list(0, parties, each -> new Absence(each.number(parties - 1), each.number())));
    }

    Encoder write(Encoder out) {
        return out.number(leader)
                .list(losses, (count, each) -> each.number(count))
                .list(bench, (absence, each) -> each.number(absence.party()).number(absence.untilSlot()));
    }

    /** The rota for a slot, given how the leader fared in the one before. */
    Rota next(long slot, boolean leaderWon, Quorums quorums) {
        int parties = quorums.parties();
        int leaderLosses = Ints.constrainToRange(losses.get(leader) + (leaderWon ? -1 : 1), 0, MAX_LOSSES);
        List<Integer> nextLosses = new ArrayList<>(losses);
        nextLosses.set(leader, leaderLosses);

        List<Absence> nextBench = new ArrayList<>(bench);
        nextBench.removeIf(absence -> absence.untilSlot() <= slot);
        if (!leaderWon) {
            nextBench.add(new Absence(leader, slot + ((long) parties << leaderLosses)));
        }
        if (nextBench.size() > quorums.faults()) {
            nextBench.remove(0);
        }

        int nextLeader = IntStream.rangeClosed(1, parties)
                .map(step -> (leader + step) % parties)
                .filter(party -> nextBench.stream().noneMatch(absence -> absence.party() == party))
                .findFirst()
                .orElseThrow();
        return new Rota(nextLeader, List.copyOf(nextLosses), List.copyOf(nextBench));
    }
}
