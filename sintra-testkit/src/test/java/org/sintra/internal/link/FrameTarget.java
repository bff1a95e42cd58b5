package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;
import org.sintra.testkit.codec.Values;
import org.sintra.testkit.fuzz.Target;

/**
 * A stream of frames, in pieces whose size the mode picks. In odd modes it comes from a peer that has the key, so every
 * digest and tag is made right. The frames that are read must be what the stream begins with.
 */
public final class FrameTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        return Values.draw(LinkCodecs.frames().list().ofMinSize(1).ofMaxSize(4), 10).stream()
                .map(LinkCodecs::seal)
                .flatMap(stream -> Stream.of(Target.input(2, stream), Target.input(255, stream)))
                .toList();
    }

    @Override
    public boolean run(int mode, Bytes body) {
        byte[] stream = mode % 2 == 0 ? body.unwrap() : authenticate(body.toArray());
        List<Frame> frames = read(Unpooled.wrappedBuffer(stream), 1 + mode / 2);
        byte[] written = LinkCodecs.seal(frames).unwrap();
        assertThat(written).isEqualTo(Arrays.copyOf(stream, written.length));
        return written.length == stream.length;
    }

    private static List<Frame> read(ByteBuf stream, int pieceBytes) {
        FrameReader reader = new FrameReader(LinkCodecs.KEY);
        List<Frame> frames = new ArrayList<>();
        try {
            while (stream.isReadable()) {
                ByteBuf piece = stream.readSlice(Math.min(pieceBytes, stream.readableBytes()));
                for (Frame frame = reader.read(piece); frame != null; frame = reader.read(piece)) {
                    assertThat(frame.type() == Frame.Type.DATA
                                    || frame.payload().bytes().size() == Long.BYTES)
                            .as("a control frame holds one number")
                            .isTrue();
                    frames.add(frame);
                }
            }
            return frames;
        } catch (MalformedException refused) {
            return frames;
        }
    }

    private static byte[] authenticate(byte[] stream) {
        FrameTags tags = new FrameTags(LinkCodecs.KEY);
        ByteBuffer fields = ByteBuffer.wrap(stream);
        for (int start = 0, end; start + Frame.HEADER_BYTES <= stream.length; start = end) {
            int payload = start + Frame.HEADER_BYTES;
            end = (int) Math.min(stream.length, payload + Integer.toUnsignedLong(fields.getInt(start + 1)));
            int body = (int) Math.max(payload, end - Integer.toUnsignedLong(fields.getInt(start + 1 + Integer.BYTES)));
            Hash digest = new Packet(new Parts(
                            Bytes.wrap(Arrays.copyOfRange(stream, payload, body)),
                            Bytes.wrap(Arrays.copyOfRange(stream, body, end))))
                    .digest();
            fields.put(start + Frame.FIELD_BYTES - Hash.BYTES, digest.bytes().unwrap());
            fields.put(start + Frame.FIELD_BYTES, tags.next(Arrays.copyOfRange(stream, start, payload)));
        }
        return stream;
    }
}
