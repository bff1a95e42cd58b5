package org.sintra.channel.internal.lane;

import java.util.Optional;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.wire.Bytes;

/**
 * A batch in its final place.
 *
 * @param position the place of its first message in the channel
 * @param sequence the place of its first message in its lane
 * @param messages empty while the batch is sealed. One that is delivered so cannot be opened, and its positions stay unused
 */
public record OrderedBatch(long term, long position, long sequence, Batch batch, Optional<Messages> messages) {
    public OrderedBatch(long term, long position, long sequence, Batch batch) {
        this(
                term,
                position,
                sequence,
                batch,
                batch.content() instanceof Messages plain ? Optional.of(plain) : Optional.empty());
    }

    public boolean isSealed() {
        return batch.content() instanceof Sealed;
    }

    /** Of a sealed batch. */
    public Ciphertext ciphertext() {
        return ((Sealed) batch.content()).ciphertext();
    }

    /** A sealed batch with its messages, if this is their key and they are what the batch claims. This is costly. */
    public OrderedBatch openedWith(Decryptor decryptor, Bytes key) {
        Sealed sealed = (Sealed) batch.content();
        return new OrderedBatch(
                term,
                position,
                sequence,
                batch,
                decryptor.decrypt(key, sealed.ciphertext()).flatMap(sealed::messagesIn));
    }

    /** The position after its last message. */
    public long end() {
        return position + batch.messageCount();
    }

    /** What it takes up in memory. */
    public int weight() {
        return batch.weight() + (isSealed() ? messages.map(Messages::size).orElse(0) : 0);
    }
}
