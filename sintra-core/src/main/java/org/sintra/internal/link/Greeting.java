package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/**
 * What each end says about itself: the caller in its hello, the callee in its reply. A proof follows it on the wire.
 *
 * @param stamp grows from one hello to the next, which lets the {@link Lobby} tell a replay; 0 in a reply
 */
record Greeting(
        int from, int to, Traffic traffic, Hash groupId, long epoch, Hash fingerprint, long stamp, Bytes nonce) {
    static final int VERSION = 1;
    static final int NONCE_BYTES = 32;
    static final int BYTES = Opening.BYTES + 1 + 2 * Hash.BYTES + 2 * Long.BYTES + NONCE_BYTES;

    private static final Bytes MAGIC = Bytes.utf8("SINTRA");

    /** The start of a greeting, which every version keeps, so that any two can name their difference. */
    record Opening(int version, int from) {
        static final int BYTES = 10;

        static Opening read(ByteBuf in) throws MalformedException {
            if (!take(in, MAGIC.size()).equals(MAGIC)) {
                throw new MalformedException("a greeting lacks the magic bytes");
            }
            return new Opening(in.readUnsignedShort(), in.readUnsignedByte());
        }
    }

    static Greeting of(LinkConfig config, int to, Traffic traffic, long stamp, Bytes nonce) {
        return new Greeting(
                config.self(), to, traffic, config.groupId(), config.epoch(), config.fingerprint(), stamp, nonce);
    }

    /** Reads a greeting of this version, all of which has arrived. */
    static Greeting read(ByteBuf in) throws MalformedException {
        return new Greeting(
                Opening.read(in).from(),
                in.readUnsignedByte(),
                Decoder.decode(take(in, 1), code -> code.choice(Traffic.class)),
                new Hash(take(in, Hash.BYTES)),
                in.readLong(),
                new Hash(take(in, Hash.BYTES)),
                in.readLong(),
                take(in, NONCE_BYTES));
    }

    static Bytes readProof(ByteBuf in) {
        return take(in, Hmac.BYTES);
    }

    Bytes encode() {
        return Bytes.wrap(ByteBuffer.allocate(BYTES)
                .put(MAGIC.unwrap())
                .putShort((short) VERSION)
                .put((byte) from)
                .put((byte) to)
                .put(new Encoder(1).choice(traffic).toBytes().unwrap())
                .put(groupId.bytes().unwrap())
                .putLong(epoch)
                .put(fingerprint.bytes().unwrap())
                .putLong(stamp)
                .put(nonce.unwrap())
                .array());
    }

    Bytes encodeWith(Bytes proof) {
        return new Encoder(BYTES + Hmac.BYTES).fixed(encode()).fixed(proof).toBytes();
    }

    private static Bytes take(ByteBuf in, int count) {
        return Bytes.wrap(ByteBufUtil.getBytes(in.readSlice(count)));
    }
}
