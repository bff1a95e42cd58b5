package org.sintra.internal.journal;

import com.google.common.primitives.Longs;

/** The sizes that shape a log. None is part of the format. */
final class Sizes {
    /** What is read, or gathered for a write, at a time. */
    static final int CHUNK_BYTES = 64 << 10;

    /** What a file system allocates at a time. */
    static final int BLOCK_BYTES = 4 << 10;

    /** From here on, writing zeros first would cost a commit more than it saves. */
    static final int LARGE_COMMIT_BYTES = 8 << 10;

    /** Zeros are written by a commit that someone waits for, so not too many at once. */
    static final int MAX_PREALLOCATION_BYTES = 256 << 10;

    /** What a record is taken to cost in a table of contents, or an entry in memory, on top of its data. */
    static final int OVERHEAD_BYTES = 24;

    /** Recovery reads the whole newest segment. */
    private static final int MAX_SEGMENT_BYTES = 16 << 20;

    /** Pruning takes whole segments, so this sets by how much a log overshoots its retention. */
    private static final int SEGMENTS_PER_RETENTION = 8;

    /** A smaller log without history is not worth the extra syncs of a compaction. */
    private static final int MIN_COMPACTION_BYTES = 64 << 10;

    private Sizes() {}

    /** The size from which a segment counts as full. */
    static long segmentBytes(long retentionBytes) {
        return retentionBytes == 0
                ? MIN_COMPACTION_BYTES
                : Longs.constrainToRange(retentionBytes / SEGMENTS_PER_RETENTION, BLOCK_BYTES, MAX_SEGMENT_BYTES);
    }
}
