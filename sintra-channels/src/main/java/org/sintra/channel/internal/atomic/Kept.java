package org.sintra.channel.internal.atomic;

import java.util.List;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.wire.Encoder;

/** The records that a party keeps in its journal, and never sends. */
public sealed interface Kept extends ChannelMessage {
    /**
     * A party's state.
     *
     * @param firstSlot the slot after the party's last gap, or 0
     */
    record Reached(ChannelState state, long firstSlot) implements Kept {
        @Override
        public void write(Encoder out) {
            state.write(out.choice(Tag.REACHED)).number(firstSlot);
        }
    }

    /** A {@link PastSlot} without its batches: a live record while it waits for decryption, and then an entry of the archive. */
    record Settled(ChannelState before, UncheckedDecision decision, List<Tip> repeats, Unsealing unsealing)
            implements Kept {
        @Override
        public void write(Encoder out) {
            unsealing.write(
                    decision.write(before.write(out.choice(Tag.SETTLED))).list(repeats, Tip::write));
        }
    }

    /** A page of {@link Repeats}. */
    record Remembered(Trail.Stretch page) implements Kept {
        @Override
        public void write(Encoder out) {
            page.write(out.choice(Tag.REMEMBERED));
        }
    }
}
