package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;

/** Decodes and checks the frames of one direction. A payload is copied once, into the arrays that are handed on. */
final class FrameReader {
    /** A frame whose header is authentic, and as much of its payload as has arrived. */
    private record Announced(Frame.Type type, Hash digest, ByteBuffer head, ByteBuffer body) {}

    private final FrameTags tags;
    private final byte[] headerBytes = new byte[Frame.HEADER_BYTES];
    private final ByteBuffer header = ByteBuffer.wrap(headerBytes);
    private @Nullable Announced announced;

    FrameReader(SecretKey key) {
        this.tags = new FrameTags(key);
    }

    /**
     * The next frame, or null if {@code in} ran out before its end.
     *
     * @throws MalformedException if it is not the sender's next frame; the reader is then of no more use
     */
    @Nullable
    Frame read(ByteBuf in) throws MalformedException {
        if (announced == null) {
            if (!fill(header, in)) {
                return null;
            }
            announced = checkHeader();
        }
        if (!fill(announced.head(), in) || !fill(announced.body(), in)) {
            return null;
        }
        Frame frame = checkPayload(announced);
        announced = null;
        header.clear();
        return frame;
    }

    private Announced checkHeader() throws MalformedException {
        byte[] digest = new byte[Hash.BYTES];
        byte[] tag = new byte[Hmac.BYTES];
        byte code = header.flip().get();
        long length = Integer.toUnsignedLong(header.getInt());
        long bodyLength = Integer.toUnsignedLong(header.getInt());
        header.get(digest).get(tag);
        if (!MessageDigest.isEqual(tags.next(headerBytes), tag)) {
            throw new MalformedException("a frame has a wrong tag");
        }
        Frame.Type type = Frame.Type.of(code);
        if (!type.allowsLength(length)) {
            throw new MalformedException("a " + type + " frame cannot have " + length + " bytes");
        }
        if (bodyLength > (type == Frame.Type.DATA ? length : 0)) {
            throw new MalformedException(
                    "a " + type + " frame of " + length + " bytes cannot have a body of " + bodyLength);
        }
        return new Announced(
                type,
                new Hash(Bytes.wrap(digest)),
                ByteBuffer.allocate((int) (length - bodyLength)),
                ByteBuffer.allocate((int) bodyLength));
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffers were allocated here, so each spans its whole array.
    private static Frame checkPayload(Announced frame) throws MalformedException {
        Packet payload = new Packet(new Parts(
                Bytes.wrap(frame.head().array()), Bytes.wrap(frame.body().array())));
        if (!payload.digest().equals(frame.digest())) {
            throw new MalformedException("a frame's payload does not match its digest");
        }
        return new Frame(frame.type(), payload);
    }

    private static boolean fill(ByteBuffer target, ByteBuf in) {
        in.readBytes(
                target.limit(target.position() + Math.min(target.capacity() - target.position(), in.readableBytes())));
        return target.position() == target.capacity();
    }
}
