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

/** Decodes and checks the frames of one direction. A payload is copied once, into the array that is handed on. */
final class FrameReader {
    /** A frame whose header is authentic, and as much of its payload as has arrived. */
    private record Announced(Frame.Type type, Hash digest, ByteBuffer payload) {}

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
        if (!fill(announced.payload(), in)) {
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
        header.get(digest).get(tag);
        if (!MessageDigest.isEqual(tags.next(headerBytes), tag)) {
            throw new MalformedException("a frame has a wrong tag");
        }
        Frame.Type type = Frame.Type.of(code);
        if (!type.allowsLength(length)) {
            throw new MalformedException("a " + type + " frame cannot have " + length + " bytes");
        }
        return new Announced(type, new Hash(Bytes.wrap(digest)), ByteBuffer.allocate((int) length));
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer was allocated here, so it spans its whole array.
    private static Frame checkPayload(Announced frame) throws MalformedException {
        Packet payload = new Packet(Bytes.wrap(frame.payload().array()));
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
