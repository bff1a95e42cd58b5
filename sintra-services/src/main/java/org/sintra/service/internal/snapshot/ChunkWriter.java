package org.sintra.service.internal.snapshot;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.ServiceLimits;

/** Writes a snapshot to its file, and hashes it chunk by chunk. */
final class ChunkWriter extends OutputStream {
    private final Disk.OpenFile file;
    private final byte[] chunk;
    private final List<Hash> hashes = new ArrayList<>();
    private int filled;
    private long written;

    /** A state machine might swallow it, and leave a hole. */
    private @Nullable IOException failure;

    ChunkWriter(Disk.OpenFile file, int chunkBytes) {
        this.file = file;
        this.chunk = new byte[chunkBytes];
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom();
        chunk[filled++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int done = 0; done < length; ) {
            makeRoom();
            int count = Math.min(length - done, chunk.length - filled);
            System.arraycopy(bytes, offset + done, chunk, filled, count);
            filled += count;
            done += count;
        }
    }

    /** Writes the rest, of which there is at least a byte, and syncs. */
    Manifest finish(long position) throws IOException {
        emit();
        file.sync();
        return new Manifest(position, written, chunk.length, List.copyOf(hashes), List.of());
    }

    private void makeRoom() throws IOException {
        if (filled == chunk.length) {
            emit();
        }
    }

    private void emit() throws IOException {
        if (hashes.size() == ServiceLimits.MAX_CHUNKS) {
            throw new IOException("the state is larger than the limit of " + written + " bytes for a snapshot");
        }
        if (failure != null) {
            throw failure;
        }
        byte[] bytes = filled == chunk.length ? chunk : Arrays.copyOf(chunk, filled);
        try {
            file.write(written, bytes);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
        hashes.add(Hash.of(Bytes.wrap(bytes)));
        written += filled;
        filled = 0;
    }
}
