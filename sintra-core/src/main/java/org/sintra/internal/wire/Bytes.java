package org.sintra.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes. It is not for secrets: {@link #toString} shows how it begins. */
public final class Bytes {
    public static final Bytes EMPTY = new Bytes(new byte[0]);

    private static final int SHOWN_BYTES = 4;

    private final byte[] array;

    /** Threads may race to set it, to the same immutable value. */
    private @Nullable Hash hash;

    private Bytes(byte[] array) {
        this.array = array;
    }

    public static Bytes copyOf(byte[] array) {
        return new Bytes(array.clone());
    }

    /** Takes over an array that nobody will change. */
    public static Bytes wrap(byte[] array) {
        return new Bytes(array);
    }

    /** For a caller that has just computed the array's SHA-256. */
    public static Bytes wrap(byte[] array, Hash hash) {
        Bytes bytes = new Bytes(array);
        bytes.hash = hash;
        return bytes;
    }

    public static Bytes utf8(String text) {
        return new Bytes(text.getBytes(UTF_8));
    }

    public int size() {
        return array.length;
    }

    /** Its SHA-256, which is computed once. */
    public Hash hash() {
        Hash known = hash;
        if (known == null) {
            known = Hash.of(this);
            hash = known;
        }
        return known;
    }

    public byte[] toArray() {
        return array.clone();
    }

    /** The array itself, for calls that only read it. */
    public byte[] unwrap() {
        return array;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(array);
    }

    @Override
    public String toString() {
        String start = HexFormat.of().formatHex(array, 0, Math.min(array.length, SHOWN_BYTES));
        return array.length == 0 ? "-" : array.length <= SHOWN_BYTES ? start : start + "..";
    }
}
