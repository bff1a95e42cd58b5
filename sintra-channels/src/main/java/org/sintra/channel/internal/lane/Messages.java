package org.sintra.channel.internal.lane;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** Messages in the clear, each after its length. They stay encoded until they are read. */
public record Messages(Bytes encoded, int count) implements Content {
    /** Just enough for the largest message. */
    static final int MAX_BYTES = Encoder.sizeOfBytes(Limits.MAX_PAYLOAD_BYTES);

    public static Messages of(List<Bytes> messages) {
        Encoder out = new Encoder(messages.stream()
                .mapToInt(message -> Encoder.sizeOfBytes(message.size()))
                .sum());
        messages.forEach(out::bytes);
        return new Messages(out.toBytes(), messages.size());
    }

    public static Messages decode(Bytes encoded) throws MalformedException {
        int count = 0;
        for (Decoder each = new Decoder(encoded); each.offset() < encoded.size(); count++) {
            each.skipBytes(Limits.MAX_PAYLOAD_BYTES);
        }
        return new Messages(encoded, count);
    }

    @Override
    public int size() {
        return encoded.size();
    }

    @Override
    public Encoder write(Encoder out) {
        return out.choice(Form.PLAIN).bytes(encoded);
    }

    @Override
    public Hash hashAfter(Encoder prefix) {
        return Hash.of(prefix.choice(Form.PLAIN).hash(encoded.hash()).toBytes());
    }

    /** The messages, each in an array of its own. */
    public Iterator<Bytes> iterator() {
        Decoder in = new Decoder(encoded);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return in.offset() < encoded.size();
            }

            @Override
            public Bytes next() {
                try {
                    return in.bytes(Limits.MAX_PAYLOAD_BYTES);
                } catch (MalformedException e) {
                    throw new NoSuchElementException(e);
                }
            }
        };
    }
}
