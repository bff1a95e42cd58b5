package org.sintra.channel.internal.atomic;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.atomic.Kept.Settled;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Archive;

/**
 * The decided slots. Those that have been delivered are in the journal's archive up to the retention, and the latest are in
 * memory too. Those in the {@link Backlog} are all in memory.
 */
final class History {
    private final Archive<ChannelMessage> archive;
    private final long memoryBytes;
    private final NavigableMap<Long, PastSlot> inMemory = new TreeMap<>();
    private final Map<Tip, Batch> batchesInMemory = new HashMap<>();

    /** Of the archived slots that are in memory. */
    private long weight;

    /** The slot after the last gap. What is before it cannot be replayed up to the present. */
    private long firstSlot;

    History(Archive<ChannelMessage> archive, long memoryBytes) {
        this.archive = archive;
        this.memoryBytes = memoryBytes;
    }

    /** Adds a slot that is yet to be archived, or replaces it. */
    void hold(PastSlot past) {
        past.batches().forEach(batch -> batchesInMemory.put(batch.tip(), batch));
        inMemory.put(past.slot(), past);
    }

    /** Archives the next slot, whose batches have all been said or kept. */
    void archive(PastSlot past) {
        hold(past);
        Set<Tip> tips = past.batches().map(Batch::tip).collect(Collectors.toSet());
        archive.append(
                past.slot(),
                past.before().position(),
                past.toRecord(),
                said -> said instanceof Streamed streamed
                        && tips.contains(streamed.batch().tip()));
        weight += past.weight();
        shrinkTo(memoryBytes);
    }

    /** Goes on from this slot, after a restart or a gap. */
    void startAt(long slot) {
        firstSlot = slot;
        shrinkTo(0);
        while (!inMemory.headMap(slot).isEmpty()) {
            dropOldest();
        }
    }

    /** Drops the oldest archived slots from memory, down to so many bytes. */
    void shrinkTo(long bytes) {
        while (weight > bytes) {
            weight -= dropOldest().weight();
        }
    }

    long firstSlot() {
        return firstSlot;
    }

    long oldestSlot() {
        return Math.max(firstSlot, archive.oldestSlot());
    }

    long archivedBytesInMemory() {
        return weight;
    }

    Optional<Batch> findRecent(Tip tip) {
        return Optional.ofNullable(batchesInMemory.get(tip));
    }

    /** Some slots from this one on, or from the oldest that is kept. The answer may come at once. */
    void readFromSlot(long slot, Consumer<List<PastSlot>> then) {
        if (inMemory.containsKey(slot)) {
            then.accept(List.copyOf(inMemory.tailMap(slot).values()));
        } else {
            archive.readFromSlot(slot, stored -> then.accept(slotsOf(stored)));
        }
    }

    /** Some archived slots from this one on. */
    void readArchived(long slot, Consumer<List<PastSlot>> then) {
        archive.readFromSlot(slot, stored -> then.accept(slotsOf(stored)));
    }

    /** Some archived slots from the last that starts no later than this position. */
    void readFromPosition(long position, Consumer<List<PastSlot>> then) {
        archive.readFromPosition(position, stored -> then.accept(slotsOf(stored)));
    }

    private PastSlot dropOldest() {
        PastSlot oldest = inMemory.pollFirstEntry().getValue();
        oldest.batches().forEach(batch -> batchesInMemory.remove(batch.tip()));
        return oldest;
    }

    private static List<PastSlot> slotsOf(List<Archive.Entry<ChannelMessage>> stored) {
        return stored.stream()
                .map(entry -> PastSlot.of(
                        (Settled) entry.message(),
                        Lists.transform(entry.attached(), said -> ((Streamed) said).batch())))
                .toList();
    }
}
