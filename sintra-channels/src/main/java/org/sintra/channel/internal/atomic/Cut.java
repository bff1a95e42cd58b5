package org.sintra.channel.internal.atomic;

import com.google.common.collect.Comparators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * What a slot agrees on: one tip for each lane.
 *
 * @param state the hash of the channel's state before the slot, which makes every decision a checkpoint
 * @param comebacks the parties that return with this slot, by rising index
 * @param epoch the one that the channel is in from the next slot on
 * @param isLast whether the term ends with this slot
 */
public record Cut(Hash state, List<Tip> tips, List<Comeback> comebacks, long epoch, boolean isLast) {

    /** A tip takes at most 9 bytes for its number, and so does the epoch. */
    static int maxBytes(int parties) {
        return Hash.BYTES + 2 + 10 + parties * (9 + Hash.BYTES + Comeback.MAX_BYTES);
    }

    public static Optional<Cut> decode(Bytes value, int parties) {
        try {
            return Optional.of(Decoder.decode(
                    value,
                    in -> new Cut(
                            in.hash(),
                            in.list(parties, parties, Tip::read),
                            in.list(0, parties, each -> Comeback.read(each, parties)),
                            in.number(),
                            in.flag())));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    /** This cut with another tip for one lane. */
    public Cut with(int lane, Tip tip) {
        List<Tip> changed = new ArrayList<>(tips);
        changed.set(lane, tip);
        return new Cut(state, List.copyOf(changed), comebacks, epoch, isLast);
    }

    public Bytes encode() {
        return new Encoder()
                .hash(state)
                .list(tips, Tip::write)
                .list(comebacks, Comeback::write)
                .number(epoch)
                .flag(isLast)
                .toBytes();
    }

    boolean addsTo(ChannelState before) {
        return !tips.equals(before.tips()) || !comebacks.isEmpty() || epoch > before.epoch() || isLast;
    }

    boolean hasValidComebacks(ChannelState before, Verifier verifier, Scope channel) {
        return Comparators.isInStrictOrder(comebacks, Comparator.comparingInt(Comeback::party))
                && comebacks.stream()
                        .allMatch(comeback -> comeback.follows(before) && comeback.isSigned(verifier, channel));
    }
}
