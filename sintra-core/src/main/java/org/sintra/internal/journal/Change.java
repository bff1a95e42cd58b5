package org.sintra.internal.journal;

import java.util.List;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Parts;

/** One step of a commit. Numbers, slots and positions are never negative. */
public sealed interface Change {
    /** Adds a live record, under a number that no other live record has. */
    record Keep(long number, Parts data) implements Change {
        public Keep(long number, Bytes data) {
            this(number, Parts.of(data));
        }
    }

    /** Ends the life of a live record. */
    record Drop(long number) implements Change {}

    /**
     * Adds an entry to the history. Slots rise and positions never fall; both may jump.
     *
     * @param attached the numbers of records that are live at this point; they are stored by reference, and stay
     *     readable for as long as the entry does
     */
    record Archive(long slot, long position, Bytes data, List<Long> attached) implements Change {
        public Archive {
            attached = List.copyOf(attached);
        }
    }

    /** Gives up the history for good, whatever is pinned, and frees its room. The live records stay. No entry may follow. */
    record Forget() implements Change {}
}
