package org.sintra.channel.internal.atomic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * What a slot agrees on: one tip for each lane.
 *
 * @param state the hash of the channel's state before the slot, which makes every decision a checkpoint
 */
public record Cut(Hash state, List<Tip> tips) {
    /** A tip takes at most 9 bytes for its number. */
    static int maxBytes(int parties) {
        return Hash.BYTES + 1 + parties * (9 + Hash.BYTES);
    }

    public static Optional<Cut> decode(Bytes value, int parties) {
        try {
            return Optional.of(Decoder.decode(value, in -> new Cut(in.hash(), in.list(parties, parties, Tip::read))));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    /** This cut with another tip for one lane. */
    public Cut with(int lane, Tip tip) {
        List<Tip> changed = new ArrayList<>(tips);
        changed.set(lane, tip);
        return new Cut(state, List.copyOf(changed));
    }

    public Bytes encode() {
        return new Encoder().hash(state).list(tips, Tip::write).toBytes();
    }
}
