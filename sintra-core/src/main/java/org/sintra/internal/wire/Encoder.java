package org.sintra.internal.wire;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Writes the canonical encoding that {@link Decoder} reads. */
public final class Encoder {
    /** Room for the few fields that follow a large one, so that they do not double the buffer. */
    private static final int SLACK_BYTES = 256;

    /** From this size on, a value is copied only if something follows it. */
    private static final int BODY_BYTES = 2 << 10;

    private byte[] buffer;
    private int size;

    /** What follows the buffer's contents. */
    private Bytes body = Bytes.EMPTY;

    public Encoder() {
        this(128);
    }

    public Encoder(int expectedBytes) {
        buffer = new byte[expectedBytes];
    }

    /** How many bytes {@link #bytes} writes for a value of this size. */
    public static int sizeOfBytes(int size) {
        return (38 - Integer.numberOfLeadingZeros(size | 1)) / 7 + size;
    }

    /** A number from 0, seven bits to a byte, lowest first; the top bit of a byte says that more follow. */
    public Encoder number(long value) {
        checkArgument(value >= 0, "negative number %s", value);
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            put((byte) (rest | 0x80));
        }
        put((byte) rest);
        return this;
    }

    public Encoder flag(boolean value) {
        return number(value ? 1 : 0);
    }

    /** The constant's place in its declaration, which is thereby part of the format. */
    @SuppressWarnings("EnumOrdinal")
    public Encoder choice(Enum<?> constant) {
        return number(constant.ordinal());
    }

    /** Bytes after their length. */
    public Encoder bytes(Bytes value) {
        return number(value.size()).fixed(value);
    }

    /** Bytes whose length the reader knows. */
    public Encoder fixed(Bytes value) {
        absorbBody();
        if (value.size() >= BODY_BYTES) {
            body = value;
        } else {
            copy(value);
        }
        return this;
    }

    public Encoder hash(Hash value) {
        return fixed(value.bytes());
    }

    public Encoder text(String value) {
        return bytes(Bytes.utf8(value));
    }

    /** The items after their count. */
    public <T> Encoder list(List<T> items, BiConsumer<T, Encoder> writer) {
        number(items.size());
        items.forEach(item -> writer.accept(item, this));
        return this;
    }

    public Bytes toBytes() {
        if (body.size() <= buffer.length - size) {
            absorbBody();
        }
        return toParts().joined();
    }

    public Parts toParts() {
        // A full buffer can be shared, since any further write replaces it first.
        return new Parts(Bytes.wrap(size == buffer.length ? buffer : Arrays.copyOf(buffer, size)), body);
    }

    private void absorbBody() {
        if (body.size() > 0) {
            copy(body);
            body = Bytes.EMPTY;
        }
    }

    private void copy(Bytes value) {
        reserve(value.size());
        System.arraycopy(value.unwrap(), 0, buffer, size, value.size());
        size += value.size();
    }

    private void put(byte value) {
        absorbBody();
        reserve(1);
        buffer[size++] = value;
    }

    private void reserve(int count) {
        if (count > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.max(size + count + SLACK_BYTES, 2 * buffer.length));
        }
    }
}
