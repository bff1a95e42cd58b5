package org.sintra.internal.journal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A file of a {@link MemoryDisk}. All its chunks are full but the last, which grows with its contents. */
final class MemoryFile implements Disk.OpenFile {
    /** Far below what a collector treats as a huge object. */
    private static final int CHUNK_BYTES = 16 << 10;

    private final List<byte[]> chunks = new ArrayList<>(1);
    private long size;

    @Override
    public synchronized long size() {
        return size;
    }

    @Override
    public synchronized byte[] read(long offset, int length) {
        byte[] bytes = new byte[(int) Math.max(0, Math.min(length, size - offset))];
        for (int done = 0; done < bytes.length; ) {
            int start = (int) ((offset + done) % CHUNK_BYTES);
            int count = Math.min(bytes.length - done, CHUNK_BYTES - start);
            System.arraycopy(chunkAt(offset + done), start, bytes, done, count);
            done += count;
        }
        return bytes;
    }

    @Override
    public synchronized void write(long offset, byte[] bytes) {
        growTo(offset + bytes.length);
        for (int done = 0; done < bytes.length; ) {
            int start = (int) ((offset + done) % CHUNK_BYTES);
            int count = Math.min(bytes.length - done, CHUNK_BYTES - start);
            System.arraycopy(bytes, done, chunkAt(offset + done), start, count);
            done += count;
        }
    }

    @Override
    public void preallocate(long offset, int length) {}

    @Override
    public synchronized void truncate(long newSize) {
        growTo(newSize);
        int whole = (int) (newSize / CHUNK_BYTES);
        if (whole < chunks.size()) {
            chunks.set(whole, Arrays.copyOf(chunks.get(whole), (int) (newSize % CHUNK_BYTES)));
            chunks.subList(whole + 1, chunks.size()).clear();
        }
        size = newSize;
    }

    @Override
    public void sync() {}

    @Override
    public void close() {}

    private byte[] chunkAt(long offset) {
        return chunks.get((int) (offset / CHUNK_BYTES));
    }

    private void growTo(long newSize) {
        for (int index = (int) (size / CHUNK_BYTES); (long) index * CHUNK_BYTES < newSize; index++) {
            int needed = (int) Math.min(CHUNK_BYTES, newSize - (long) index * CHUNK_BYTES);
            if (index == chunks.size()) {
                chunks.add(new byte[needed]);
            } else if (chunks.get(index).length < needed) {
                chunks.set(index, Arrays.copyOf(chunks.get(index), Math.min(CHUNK_BYTES, needed + needed / 4)));
            }
        }
        size = Math.max(size, newSize);
    }
}
