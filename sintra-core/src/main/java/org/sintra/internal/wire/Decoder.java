package org.sintra.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Optional;

/**
 * Reads what {@link Encoder} writes. Each value has one encoding and any other is refused. Every read that allocates
 * takes its limit as an argument, and checks it and the bytes that are left first.
 */
public final class Decoder {
    /** Reads one value. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(Decoder in) throws MalformedException;
    }

    private byte[] input;
    private int offset;

    /** What follows the input, until it has been read. */
    private Bytes body;

    private int bodyBytesRead;

    public Decoder(Bytes input) {
        this(Parts.of(input));
    }

    /** A field that is just the body is not copied. */
    public Decoder(Parts input) {
        this.input = input.head().unwrap();
        this.body = input.body();
    }

    /** Reads a value that must take up the whole input. */
    public static <T> T decode(Bytes input, Reader<T> reader) throws MalformedException {
        Decoder in = new Decoder(input);
        T value = reader.read(in);
        in.end();
        return value;
    }

    /** Like {@link #decode}, for a caller that has no use for the reason. */
    public static <T> Optional<T> attempt(Bytes input, Reader<T> reader) {
        try {
            return Optional.of(decode(input, reader));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    public long number() throws MalformedException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE - 1; shift += 7) {
            need(1);
            byte next = input[offset++];
            value |= (long) (next & 0x7f) << shift;
            if (next == 0 && shift > 0) {
                throw new MalformedException("a number is padded");
            }
            if (next >= 0) {
                return value;
            }
        }
        throw new MalformedException("a number has more than 63 bits");
    }

    /** A number from 0 to {@code max}. */
    public int number(int max) throws MalformedException {
        long value = number();
        if (value > max) {
            throw new MalformedException("found " + value + " where the limit is " + max);
        }
        return (int) value;
    }

    public boolean flag() throws MalformedException {
        return number(1) == 1;
    }

    public <E extends Enum<E>> E choice(Class<E> type) throws MalformedException {
        E[] constants = type.getEnumConstants();
        return constants[number(constants.length - 1)];
    }

    public Bytes bytes(int maxBytes) throws MalformedException {
        return fixed(number(maxBytes));
    }

    /** Passes over what {@link #bytes} would read. */
    public void skipBytes(int maxBytes) throws MalformedException {
        int size = number(maxBytes);
        need(size);
        offset += size;
    }

    public Bytes fixed(int size) throws MalformedException {
        if (offset == input.length && size == body.size()) {
            Bytes whole = body;
            body = Bytes.EMPTY;
            bodyBytesRead += size;
            return whole;
        }
        need(size);
        offset += size;
        return Bytes.wrap(Arrays.copyOfRange(input, offset - size, offset));
    }

    public Hash hash() throws MalformedException {
        return new Hash(fixed(Hash.BYTES));
    }

    public String text(int maxBytes) throws MalformedException {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes(maxBytes).unwrap()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new MalformedException("a text is not UTF-8");
        }
    }

    public <T> ImmutableList<T> list(int minItems, int maxItems, Reader<T> reader) throws MalformedException {
        int count = number(maxItems);
        if (count < minItems) {
            throw new MalformedException("a list has " + count + " items where it needs " + minItems);
        }
        ImmutableList.Builder<T> items = ImmutableList.builder();
        for (int i = 0; i < count; i++) {
            items.add(reader.read(this));
        }
        return items.build();
    }

    /** How many bytes have been read. */
    public int offset() {
        return offset + bodyBytesRead;
    }

    /** Checks that nothing is left. */
    public void end() throws MalformedException {
        if (left() > 0) {
            throw new MalformedException(left() + " bytes follow the end");
        }
    }

    private void need(int count) throws MalformedException {
        if (count > input.length - offset) {
            if (count > left()) {
                throw new MalformedException("the input is cut short");
            }
            input = new Parts(Bytes.wrap(input), body).joined().unwrap();
            body = Bytes.EMPTY;
        }
    }

    private int left() {
        return input.length - offset + body.size();
    }
}
