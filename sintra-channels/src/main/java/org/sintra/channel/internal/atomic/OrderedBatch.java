package org.sintra.channel.internal.atomic;

import org.sintra.channel.internal.lane.Batch;

/**
 * A batch in its final place.
 *
 * @param position the place of its first message in the channel
 * @param sequence the place of its first message in its lane
 */
public record OrderedBatch(long position, long sequence, Batch batch) {
    /** The position after its last message. */
    public long end() {
        return position + batch.messageCount();
    }
}
