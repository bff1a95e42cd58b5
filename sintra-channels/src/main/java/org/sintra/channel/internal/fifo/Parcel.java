package org.sintra.channel.internal.fifo;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Lane;

/** Gathers the batches of a run: a chain of at most a window. Nothing vouches for them until the run's end does. */
final class Parcel {
    private final Deque<Batch> batches = new ArrayDeque<>();
    private long bytes;

    /** A repeat is ignored. Any other batch that does not continue the chain starts another, and the oldest go if there is no room. */
    void add(Batch batch) {
        if (batch.equals(batches.peekLast())) {
            return;
        }
        if (!batches.isEmpty() && !batches.getLast().tip().equals(batch.parent())) {
            clear();
        }
        while (!hasRoomFor(List.of(batch))) {
            bytes -= batches.removeFirst().size();
        }
        batches.add(batch);
        bytes += batch.size();
    }

    boolean hasRoomFor(List<Batch> more) {
        return Lane.fitsWindow(
                batches.size() + more.size(),
                bytes + more.stream().mapToLong(Batch::size).sum());
    }

    /** Empties it, and returns the batches with higher numbers. */
    List<Batch> takeAfter(long number) {
        List<Batch> taken =
                batches.stream().filter(batch -> batch.tip().number() > number).toList();
        clear();
        return taken;
    }

    /** Empties it, and returns the batches between a delivered mark and a genuine certificate, if it has them all. */
    Optional<Run> takeRun(Mark from, Attestation to) {
        List<Batch> taken = takeAfter(from.number());
        boolean isWhole = !taken.isEmpty()
                && taken.get(0).parent().equals(from.tip())
                && taken.get(taken.size() - 1).tip().equals(to.mark().tip());
        return isWhole ? Optional.of(new Run(taken, to)) : Optional.empty();
    }

    long bytes() {
        return bytes;
    }

    void clear() {
        batches.clear();
        bytes = 0;
    }
}
