package org.sintra.channel.internal.atomic;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.channel.internal.atomic.ChannelMessage.Checkpoint;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Archive;
import org.sintra.internal.multivalued.UncheckedDecision;

/** The decided slots. They are in the journal up to the retention, and the latest are in memory too. */
final class History {
    /** A decided slot, and the state that it started from. */
    record Entry(ChannelState before, UncheckedDecision decision, List<List<Batch>> batchesByLane) {
        long slot() {
            return before.slot();
        }

        long weight() {
            int proofBytes = decision.proposal().payload().size()
                    + decision.proposal().certificate().size()
                    + decision.verdict().certificate().size();
            return ChannelLimits.RETENTION_OVERHEAD_BYTES
                    + proofBytes
                    + batches().mapToLong(Batch::weight).sum();
        }

        Stream<Batch> batches() {
            return batchesByLane.stream().flatMap(List::stream);
        }
    }

    private final Archive<ChannelMessage> archive;
    private final long memoryBytes;
    private final NavigableMap<Long, Entry> recent = new TreeMap<>();
    private final Map<Tip, Batch> recentBatches = new HashMap<>();
    private long weight;

    /** The slot after the last jump. What is before it cannot be replayed up to the present. */
    private long firstSlot;

    History(Archive<ChannelMessage> archive, long memoryBytes) {
        this.archive = archive;
        this.memoryBytes = memoryBytes;
    }

    /** Adds a slot whose batches have all been said or kept. */
    void add(Entry entry) {
        entry.batches().forEach(batch -> recentBatches.put(batch.tip(), batch));
        Set<Tip> tips = entry.batches().map(Batch::tip).collect(Collectors.toSet());
        archive.append(
                entry.slot(),
                entry.before().position(),
                new Checkpoint(entry.before(), entry.decision()),
                said -> said instanceof Streamed streamed
                        && tips.contains(streamed.batch().tip()));
        recent.put(entry.slot(), entry);
        weight += entry.weight();
        shrinkTo(memoryBytes);
    }

    /** Goes on from this slot, after a restart or a jump. */
    void startAt(long slot) {
        firstSlot = slot;
        shrinkTo(0);
    }

    /** Drops the oldest slots from memory, down to so many bytes. */
    void shrinkTo(long bytes) {
        while (weight > bytes) {
            Entry oldest = recent.pollFirstEntry().getValue();
            oldest.batches().forEach(batch -> recentBatches.remove(batch.tip()));
            weight -= oldest.weight();
        }
    }

    long firstSlot() {
        return firstSlot;
    }

    long oldestSlot() {
        return Math.max(firstSlot, archive.oldestSlot());
    }

    long bytesInMemory() {
        return weight;
    }

    Optional<Batch> findRecent(Tip tip) {
        return Optional.ofNullable(recentBatches.get(tip));
    }

    /** Some slots from this one on, or from the oldest that is kept. The answer may come at once. */
    void readFromSlot(long slot, Consumer<List<Entry>> then) {
        if (recent.containsKey(slot)) {
            then.accept(List.copyOf(recent.tailMap(slot).values()));
        } else {
            archive.readFromSlot(slot, stored -> then.accept(entriesOf(stored)));
        }
    }

    /** Some slots from the last that starts no later than this position. */
    void readFromPosition(long position, Consumer<List<Entry>> then) {
        archive.readFromPosition(position, stored -> then.accept(entriesOf(stored)));
    }

    private static List<Entry> entriesOf(List<Archive.Entry<ChannelMessage>> stored) {
        return stored.stream().map(History::entryOf).toList();
    }

    private static Entry entryOf(Archive.Entry<ChannelMessage> stored) {
        Checkpoint checkpoint = (Checkpoint) stored.message();
        // A batch that was both fetched and streamed was kept twice.
        List<Batch> batches = stored.attached().stream()
                .map(said -> ((Streamed) said).batch())
                .collect(Collectors.toMap(Batch::tip, batch -> batch, (first, second) -> first))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(batch -> batch.tip().number()))
                .toList();
        List<List<Batch>> byLane = IntStream.range(0, checkpoint.state().tips().size())
                .mapToObj(lane ->
                        batches.stream().filter(batch -> batch.lane() == lane).toList())
                .toList();
        return new Entry(checkpoint.state(), checkpoint.decision(), byLane);
    }
}
