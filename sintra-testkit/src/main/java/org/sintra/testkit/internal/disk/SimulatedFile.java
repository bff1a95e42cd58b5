package org.sintra.testkit.internal.disk;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;

/** A file as readers see it, and as it is on the platter. */
final class SimulatedFile implements Inode {
    private static final int SECTOR_BYTES = 512;

    /** What becomes of a write that was not synced. */
    private enum Fate {
        KEPT,
        LOST,
        CUT,
        SOME_SECTORS
    }

    /** A write, or without bytes a truncation at the offset. */
    private record Edit(int offset, @Nullable Bytes bytes) {
        void applyTo(Image image) {
            if (bytes == null) {
                image.resize(offset);
            } else {
                image.write(offset, bytes.unwrap(), 0, bytes.size());
            }
        }
    }

    private Image visible = new Image();
    private final Image durable = new Image();
    private final List<Edit> unsynced = new ArrayList<>();

    byte[] read(long offset, int length) {
        return visible.read(offset, length);
    }

    void write(long offset, byte[] bytes) {
        edit(new Edit(Math.toIntExact(offset), Bytes.wrap(bytes)));
    }

    void truncate(long size) {
        edit(new Edit(Math.toIntExact(size), null));
    }

    void sync() {
        unsynced.forEach(edit -> edit.applyTo(durable));
        unsynced.clear();
    }

    /** As on Linux, the writes that did not make it stay readable, and no later sync tries them again. */
    void failToSync(Random random) {
        for (Edit edit : unsynced) {
            if (edit.bytes() == null) {
                edit.applyTo(durable);
            } else {
                tear(edit.offset(), edit.bytes().unwrap(), random);
            }
        }
        unsynced.clear();
    }

    @Override
    public long usedBytes() {
        return visible.size();
    }

    @Override
    public void crash(Random random) {
        unsynced.removeIf(edit -> edit.bytes() == null && random.nextBoolean());
        failToSync(random);
        visible = durable.copy();
    }

    private void edit(Edit edit) {
        edit.applyTo(visible);
        unsynced.add(edit);
    }

    private void tear(int offset, byte[] bytes, Random random) {
        switch (Fate.values()[random.nextInt(Fate.values().length)]) {
            case KEPT -> durable.write(offset, bytes, 0, bytes.length);
            case LOST -> {}
            case CUT -> durable.write(offset, bytes, 0, random.nextInt(bytes.length + 1));
            case SOME_SECTORS -> {
                for (int from = 0; from < bytes.length; ) {
                    int count = Math.min(bytes.length - from, SECTOR_BYTES - (offset + from) % SECTOR_BYTES);
                    if (random.nextBoolean()) {
                        durable.write(offset + from, bytes, from, count);
                    }
                    from += count;
                }
            }
        }
    }
}
