package org.sintra.service.internal.snapshot;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Manifest;

/** Reads a snapshot from its file, and hands on no byte before its chunk has been checked. */
final class ChunkReader extends InputStream {
    private final Disk.OpenFile file;
    private final Manifest manifest;
    private byte[] chunk = {};
    private int offset;
    private int nextIndex;
    private boolean isDamaged;

    ChunkReader(Disk.OpenFile file, Manifest manifest) {
        this.file = file;
        this.manifest = manifest;
    }

    /** A state machine might wrap or swallow the exception that says so. */
    boolean isDamaged() {
        return isDamaged;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? chunk[offset++] & 0xff : -1;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        Objects.checkFromIndexSize(from, length, bytes.length);
        if (length == 0) {
            return 0;
        }
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, chunk.length - offset);
        System.arraycopy(chunk, offset, bytes, from, count);
        offset += count;
        return count;
    }

    private boolean hasMore() throws IOException {
        if (offset == chunk.length && nextIndex < manifest.chunks().size()) {
            byte[] next = file.read(manifest.offsetOf(nextIndex), manifest.sizeOf(nextIndex));
            if (!manifest.isChunk(nextIndex, Bytes.wrap(next))) {
                isDamaged = true;
                throw new IOException("the snapshot is damaged at offset " + manifest.offsetOf(nextIndex));
            }
            chunk = next;
            offset = 0;
            nextIndex++;
        }
        return offset < chunk.length;
    }
}
