package org.sintra.internal.machine;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** An instance's history in the journal: entries by slot and by position, the oldest of which are pruned. */
public interface Archive<M> {
    /** A message, and others that had been said or kept when it was archived. */
    record Entry<M>(long slot, M message, List<M> attached) {}

    void append(long slot, long position, M message, Predicate<M> isAttached);

    /** Reads a few entries from a slot on, beside the protocol thread. It sees all that has been appended. */
    void readFromSlot(long slot, Consumer<List<Entry<M>>> then);

    /** Likewise, from the last entry that starts no later than a position. */
    void readFromPosition(long position, Consumer<List<Entry<M>>> then);

    /** Keeps the entries from this position on, even beyond the retention, unless it is pruned already. */
    void pin(long position);

    long oldestSlot();

    long oldestPosition();

    /** What the oldest position would be without the pin. */
    long wantedPosition();

    /** Sets what happens when entries have been pruned. */
    void whenPruned(Runnable action);
}
