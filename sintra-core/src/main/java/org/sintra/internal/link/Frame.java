package org.sintra.internal.link;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * The unit of a connection. On the wire it is type, the lengths of the payload and its body, its digest, a tag over those and the
 * frame's number, and then the payload. With the tag in front, no forged length is ever believed.
 */
record Frame(Type type, Packet payload) {
    /** The type, lengths and digest. */
    static final int FIELD_BYTES = 1 + 2 * Integer.BYTES + Hash.BYTES;

    static final int HEADER_BYTES = FIELD_BYTES + Hmac.BYTES;

    enum Type {
        /** A packet for the listener. */
        DATA(0),
        /** How many bytes the sender has received since the handshake. */
        KEEP_ALIVE(1),
        /** A random token to send back. */
        PING(2),
        /** The token of a ping. */
        PONG(3);

        private static final ImmutableList<Type> ALL = ImmutableList.copyOf(values());

        private final byte code;

        Type(int code) {
            this.code = (byte) code;
        }

        static Type of(byte code) throws MalformedException {
            for (Type type : ALL) {
                if (type.code == code) {
                    return type;
                }
            }
            throw new MalformedException("a frame has the unknown type " + Byte.toUnsignedInt(code));
        }

        byte code() {
            return code;
        }

        boolean allowsLength(long bytes) {
            return this == DATA ? bytes <= Limits.MAX_PACKET_BYTES : bytes == Long.BYTES;
        }
    }

    static Frame control(Type type, long value) {
        return new Frame(type, new Packet(Bytes.wrap(Longs.toByteArray(value))));
    }

    /** The number that a control frame carries. */
    long value() {
        return Longs.fromByteArray(payload.bytes().unwrap());
    }

    int sizeOnWire() {
        return HEADER_BYTES + payload.parts().size();
    }
}
