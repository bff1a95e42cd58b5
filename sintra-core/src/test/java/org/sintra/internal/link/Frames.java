package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Frames for tests, well made and not. */
final class Frames {
    private Frames() {}

    static Frame data(Bytes payload) {
        return new Frame(Frame.Type.DATA, new Packet(payload));
    }

    static Frame data(String text) {
        return data(Bytes.utf8(text));
    }

    static Bytes random(int size, long seed) {
        byte[] bytes = new byte[size];
        new SplittableRandom(seed).nextBytes(bytes);
        return Bytes.wrap(bytes);
    }

    static Bytes seal(FrameWriter writer, Frame... frames) {
        ByteBuf out = Unpooled.buffer();
        Stream.of(frames).forEach(frame -> writer.write(frame, out));
        return Bytes.wrap(ByteBufUtil.getBytes(out));
    }

    /** The header of a connection's first frame, with a correct tag over fields that no writer would make. */
    static Bytes header(SecretKey key, int type, int length) {
        return header(key, type, length, 0);
    }

    static Bytes header(SecretKey key, int type, int length, int bodyLength) {
        byte[] header = new byte[Frame.HEADER_BYTES];
        ByteBuffer fields =
                ByteBuffer.wrap(header).put((byte) type).putInt(length).putInt(bodyLength);
        fields.put(Frame.FIELD_BYTES, new FrameTags(key).next(header));
        return Bytes.wrap(header);
    }

    static Bytes flip(Bytes bytes, int index) {
        byte[] changed = bytes.toArray();
        changed[index] ^= 1;
        return Bytes.wrap(changed);
    }

    static Bytes part(Bytes bytes, int from, int to) {
        return Bytes.wrap(Arrays.copyOfRange(bytes.unwrap(), from, to));
    }

    static ByteBuf input(Bytes bytes) {
        return Unpooled.wrappedBuffer(bytes.unwrap());
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    static String sha256(Bytes bytes) {
        return hex(Hash.of(bytes).bytes().unwrap());
    }
}
