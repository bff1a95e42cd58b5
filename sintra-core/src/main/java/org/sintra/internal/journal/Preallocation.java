package org.sintra.internal.journal;

import com.google.common.math.LongMath;
import java.io.IOException;

/**
 * Keeps zeros ahead of small commits, whose syncs then need not record a new file size. It writes about as many zeros
 * as the current run of small commits has had bytes, so a large commit finds few that it would write over.
 */
final class Preallocation {
    private final long maxAheadBytes;
    private long runBytes;

    Preallocation(long segmentBytes) {
        this.maxAheadBytes = Math.min(segmentBytes, Sizes.MAX_PREALLOCATION_BYTES);
    }

    void afterCommit(Disk.OpenFile file, long start, long end) throws IOException {
        if (end - start >= Sizes.LARGE_COMMIT_BYTES) {
            runBytes = 0;
            return;
        }
        runBytes += end - start;
        long sealEnd = end + Frame.BYTES;
        if (file.size() < sealEnd) {
            long wanted = sealEnd + Math.min(runBytes, maxAheadBytes);
            file.preallocate(end, (int) (wanted + LongMath.mod(-wanted, Sizes.BLOCK_BYTES) - end));
        }
    }
}
