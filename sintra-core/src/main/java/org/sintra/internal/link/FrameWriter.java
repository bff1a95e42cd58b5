package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import javax.crypto.SecretKey;
import org.sintra.internal.net.Packet;

/** Encodes the frames of one direction. */
final class FrameWriter {
    private final FrameTags tags;
    private final byte[] fields = new byte[Frame.FIELD_BYTES];

    FrameWriter(SecretKey key) {
        this.tags = new FrameTags(key);
    }

    void write(Frame frame, ByteBuf out) {
        Packet payload = frame.payload();
        ByteBuffer.wrap(fields)
                .put(frame.type().code())
                .putInt(payload.parts().size())
                .putInt(payload.parts().body().size())
                .put(payload.digest().bytes().unwrap());
        out.writeBytes(fields)
                .writeBytes(tags.next(fields))
                .writeBytes(payload.parts().head().unwrap())
                .writeBytes(payload.parts().body().unwrap());
    }
}
