package org.sintra.internal.journal;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * The fixed bytes that begin a commit, or that follow the last one. A frame is written only after all before it is
 * synced, which is how recovery tells damage from a torn write. It starts with the segment's random marker and its
 * checksum covers its offset, so that no data can pass for one.
 */
record Frame(byte kind, long dataBytes, int contentsBytes, int contentsChecksum) {
    static final int BYTES = 29;

    /** Follows the last commit of the newest segment, until the next commit overwrites it. */
    static final Frame SEAL = new Frame((byte) 'S', 0, 0, 0);

    /** Follows the last commit of any other segment, so that the loss of the newest shows. */
    static final Frame CONTINUED = new Frame((byte) 'N', 0, 0, 0);

    private static final byte COMMIT = 'C';

    static Frame ofCommit(long dataBytes, byte[] contents) {
        return new Frame(COMMIT, dataBytes, contents.length, Format.checksum(contents));
    }

    /** The frame that these bytes are, if they are one at this offset. */
    static Optional<Frame> decode(byte[] bytes, long marker, long offset) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (bytes.length != BYTES || in.getLong() != marker || !Format.hasChecksum(bytes, Longs.toByteArray(offset))) {
            return Optional.empty();
        }
        return Optional.of(new Frame(in.get(), in.getLong(), in.getInt(), in.getInt()));
    }

    boolean beginsCommit() {
        return kind == COMMIT;
    }

    void write(Disk.OpenFile file, long marker, long offset) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(BYTES).putLong(marker).put(kind);
        out.putLong(dataBytes).putInt(contentsBytes).putInt(contentsChecksum);
        file.write(offset, Format.withChecksum(out.array(), Longs.toByteArray(offset)));
    }
}
