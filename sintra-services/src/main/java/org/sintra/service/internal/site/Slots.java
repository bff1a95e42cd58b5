package org.sintra.service.internal.site;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.site.Body.Slot;
import org.sintra.service.internal.snapshot.Records;

/** A site's batches, with no gap: first the executed ones that others may lack, and then those that it has accepted, each with the view in which it did. */
final class Slots {
    private final NavigableMap<Long, Slot> slots = new TreeMap<>();
    private long executed;
    private long logBytes;

    long first() {
        return slots.isEmpty() ? executed : slots.firstKey();
    }

    long executed() {
        return executed;
    }

    long end() {
        return slots.isEmpty() ? executed : slots.lastKey() + 1;
    }

    Slot get(long number) {
        return requireNonNull(slots.get(number));
    }

    List<Slot> open() {
        return List.copyOf(slots.tailMap(executed).values());
    }

    /** The first slot that is neither executed nor accepted in this view. */
    long accepted(long view) {
        return executed
                + slots.tailMap(executed).values().stream()
                        .takeWhile(slot -> slot.view() == view)
                        .count();
    }

    /** Takes a batch, unless it has one from a later view there. */
    void accept(Slot slot) {
        if (slot.number() >= executed && slot.number() <= end()) {
            slots.merge(slot.number(), slot, (old, other) -> old.view() >= other.view() ? old : other);
        }
    }

    Batch executeNext() {
        Batch batch = get(executed++).batch();
        logBytes += batch.weight;
        return batch;
    }

    /** Drops the executed ones that nobody needs, or that there is no room for. */
    void trim(long neededFrom, long maxBytes) {
        while (first() < executed && (first() < neededFrom || logBytes > maxBytes)) {
            logBytes -= requireNonNull(slots.remove(first())).batch().weight;
        }
    }

    /** A snapshot stands in for all before this slot. */
    void jumpTo(long number) {
        slots.headMap(number).clear();
        executed = number;
        logBytes = 0;
    }

    void write(OutputStream out) throws IOException {
        Records.write(out, new Encoder().number(executed));
        Records.writeAll(out, slots.values(), (slot, each) -> slot.write(each));
    }

    void read(InputStream in, int sites) throws IOException {
        executed = Records.read(in, Decoder::number);
        slots.clear();
        Records.readAll(in, each -> (Slot) Body.read(each, sites)).forEach(slot -> slots.put(slot.number(), slot));
        logBytes = slots.headMap(executed).values().stream()
                .mapToLong(slot -> slot.batch().weight)
                .sum();
    }
}
