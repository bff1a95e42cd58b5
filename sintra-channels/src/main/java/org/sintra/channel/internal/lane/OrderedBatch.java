package org.sintra.channel.internal.lane;

import java.util.Optional;

/**
 * A batch in its final place.
 *
 * @param position the place of its first message in the channel
 * @param sequence the place of its first message in its lane
 * @param messages empty while the batch is sealed. One that is delivered so cannot be opened, and its positions stay unused
 */
public record OrderedBatch(long position, long sequence, Batch batch, Optional<Messages> messages) {
    public OrderedBatch(long position, long sequence, Batch batch) {
        this(
                position,
                sequence,
                batch,
                batch.content() instanceof Messages plain ? Optional.of(plain) : Optional.empty());
    }

    public OrderedBatch openedTo(Optional<Messages> plaintext) {
        return new OrderedBatch(position, sequence, batch, plaintext);
    }

    /** The position after its last message. */
    public long end() {
        return position + batch.messageCount();
    }

    /** What it takes up in memory. */
    public int weight() {
        return batch.weight()
                + (batch.content() instanceof Sealed
                        ? messages.map(Messages::size).orElse(0)
                        : 0);
    }
}
