package org.sintra.channel.internal.atomic;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.multivalued.UncheckedDecision;

/** The latest decided slots, up to a number of bytes. The very latest is always kept, as the checkpoint. */
final class History {
    /** A decided slot, and the state that it started from. */
    record Entry(ChannelState before, UncheckedDecision decision, List<List<Batch>> batchesByLane) {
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

    private final long retentionBytes;
    private final NavigableMap<Long, Entry> entries = new TreeMap<>();
    private final Map<Tip, Batch> batches = new HashMap<>();
    private long weight;
    private long oldestSlot;

    History(long retentionBytes) {
        this.retentionBytes = retentionBytes;
    }

    void add(Entry entry) {
        entries.put(entry.before().slot(), entry);
        entry.batches().forEach(batch -> batches.put(batch.tip(), batch));
        weight += entry.weight();
        while (entries.size() > 1 && weight - entries.firstEntry().getValue().weight() >= retentionBytes) {
            Entry oldest = entries.pollFirstEntry().getValue();
            oldest.batches().forEach(batch -> batches.remove(batch.tip()));
            weight -= oldest.weight();
            oldestSlot = oldest.before().slot() + 1;
        }
    }

    /** Forgets everything, after a jump to this slot. */
    void restartAt(long slot) {
        entries.clear();
        batches.clear();
        weight = 0;
        oldestSlot = slot;
    }

    long oldestSlot() {
        return oldestSlot;
    }

    long weight() {
        return weight;
    }

    Collection<Entry> from(long slot) {
        return entries.tailMap(slot, true).values();
    }

    Optional<Entry> latest() {
        return Optional.ofNullable(entries.lastEntry()).map(Map.Entry::getValue);
    }

    Optional<Batch> find(Tip tip) {
        return Optional.ofNullable(batches.get(tip));
    }
}
