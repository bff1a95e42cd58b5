package org.sintra.testkit.internal.disk;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Entry;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.wire.Bytes;

/** What a log should hold, had it pruned nothing. */
record Model(NavigableMap<Long, Bytes> live, List<Entry> history) {
    static final Model EMPTY = new Model(new TreeMap<>(), List.of());

    Model after(List<Change> changes) {
        Model next = new Model(new TreeMap<>(live), new ArrayList<>(history));
        for (Change change : changes) {
            if (change instanceof Change.Keep keep) {
                next.live.put(keep.number(), keep.data().joined());
            } else if (change instanceof Change.Drop drop) {
                next.live.remove(drop.number());
            } else if (change instanceof Change.Archive archive) {
                List<Bytes> attached =
                        archive.attached().stream().map(next.live::get).toList();
                next.history.add(new Entry(archive.slot(), archive.position(), archive.data(), attached));
            }
        }
        return next;
    }

    /** The model as a log with this extent shows it. */
    Model within(Extent extent) {
        return new Model(
                live,
                history.stream()
                        .filter(entry -> entry.slot() >= extent.oldestSlot())
                        .toList());
    }

    static Model of(Recovered recovered) throws IOException {
        return new Model(recovered.live(), recovered.log().readFromSlot(0, Long.MAX_VALUE));
    }
}
