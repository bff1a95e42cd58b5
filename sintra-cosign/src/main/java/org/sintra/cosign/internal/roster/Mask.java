package org.sintra.cosign.internal.roster;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/** A set of a roster's witnesses. Witness i is bit i mod 8, from the lowest, of byte i / 8. Immutable. */
public final class Mask {
    public static final Mask EMPTY = new Mask(new BitSet());

    private final BitSet bits;

    private Mask(BitSet bits) {
        this.bits = bits;
    }

    public static Mask of(Collection<Integer> witnesses) {
        BitSet bits = new BitSet();
        witnesses.forEach(bits::set);
        return new Mask(bits);
    }

    /** The message of the exception is a whole phrase. */
    public static Mask decode(Bytes encoded, int witnesses) throws MalformedException {
        if (encoded.size() != bytesFor(witnesses)) {
            throw new MalformedException(
                    "the mask has " + encoded.size() + " bytes, and this roster's has " + bytesFor(witnesses));
        }
        BitSet bits = BitSet.valueOf(encoded.unwrap());
        if (bits.length() > witnesses) {
            throw new MalformedException("the mask names a witness beyond the end of the roster");
        }
        return new Mask(bits);
    }

    public static int bytesFor(int witnesses) {
        return (witnesses + Byte.SIZE - 1) / Byte.SIZE;
    }

    public Bytes encode(int witnesses) {
        return Bytes.wrap(Arrays.copyOf(bits.toByteArray(), bytesFor(witnesses)));
    }

    public int size() {
        return bits.cardinality();
    }

    public boolean has(int witness) {
        return bits.get(witness);
    }

    public boolean meets(Mask other) {
        return bits.intersects(other.bits);
    }

    /** In rising order. */
    public List<Integer> list() {
        return bits.stream().boxed().toList();
    }

    public Mask with(Mask other) {
        BitSet union = (BitSet) bits.clone();
        union.or(other.bits);
        return new Mask(union);
    }

    public Mask without(Mask other) {
        BitSet rest = (BitSet) bits.clone();
        rest.andNot(other.bits);
        return new Mask(rest);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mask mask && bits.equals(mask.bits);
    }

    @Override
    public int hashCode() {
        return bits.hashCode();
    }

    @Override
    public String toString() {
        return bits.toString();
    }
}
