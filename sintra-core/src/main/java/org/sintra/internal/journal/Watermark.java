package org.sintra.internal.journal;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Where a segment's latest commit starts, and so how far the segment is known to be synced. It lies at the other end of
 * the file from the seal, so that one bad block cannot take commits together with the proof that they were there.
 */
final class Watermark {
    static final int OFFSET = 64;
    static final int BYTES = Long.BYTES + Format.CHECKSUM_BYTES;

    private Watermark() {}

    static void write(Disk.OpenFile file, long marker, long syncedEnd) throws IOException {
        file.write(
                OFFSET,
                Format.withChecksum(
                        ByteBuffer.allocate(BYTES).putLong(syncedEnd).array(), Longs.toByteArray(marker)));
    }

    /** One that was torn proves nothing, and counts as 0. */
    static long read(Disk.OpenFile file, long marker) throws IOException {
        byte[] bytes = file.read(OFFSET, BYTES);
        return bytes.length == BYTES && Format.hasChecksum(bytes, Longs.toByteArray(marker))
                ? Longs.fromByteArray(bytes)
                : 0;
    }
}
