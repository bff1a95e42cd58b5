package org.sintra.internal.machine;

import com.google.common.primitives.Longs;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** An immutable set of party indexes. */
public record PartySet(long bits) {
    public static final PartySet EMPTY = new PartySet(0);

    public static PartySet where(int parties, IntPredicate isMember) {
        PartySet set = EMPTY;
        for (int party = 0; party < parties; party++) {
            set = isMember.test(party) ? set.with(party) : set;
        }
        return set;
    }

    public static PartySet read(Decoder in, int parties) throws MalformedException {
        PartySet set = new PartySet(Longs.fromByteArray(in.fixed(Long.BYTES).unwrap()));
        if (Long.SIZE - Long.numberOfLeadingZeros(set.bits) > parties) {
            throw new MalformedException("a set names a party that is not in the group");
        }
        return set;
    }

    public Encoder write(Encoder out) {
        return out.fixed(Bytes.wrap(Longs.toByteArray(bits)));
    }

    public PartySet with(int party) {
        return new PartySet(bits | 1L << party);
    }

    public PartySet union(PartySet other) {
        return new PartySet(bits | other.bits);
    }

    public boolean isEmpty() {
        return bits == 0;
    }

    public boolean contains(int party) {
        return (bits >>> party & 1) == 1;
    }

    public int size() {
        return Long.bitCount(bits);
    }

    @Override
    public String toString() {
        return BitSet.valueOf(new long[] {bits}).toString();
    }
}
