package org.sintra.channel;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sintra.Group;
import org.sintra.internal.wire.Bytes;

/**
 * A message as a channel delivers it. It is immutable. Its sender is authenticated: no party can have a message
 * delivered in an honest one's name.
 */
public final class Delivery {
    private final long term;
    private final long position;
    private final int sender;
    private final long sequence;
    private final boolean isRelayed;
    private final Bytes payload;

    Delivery(long term, long position, int sender, long sequence, boolean isRelayed, Bytes payload) {
        this.isRelayed = isRelayed;
        this.term = term;
        this.position = position;
        this.sender = sender;
        this.sequence = sequence;
        this.payload = payload;
    }

    /** Its place among all the channel's messages, from 0. On a reliable or consistent channel it differs between parties. */
    public long position() {
        return position;
    }

    /** The {@linkplain Group#term() term} in which it was ordered. {@link Group#at} gives the parties of that. */
    public long term() {
        return term;
    }

    /** The index, in its {@link #term}, of the party that sent it. */
    public int sender() {
        return sender;
    }

    /** Its place among its sender's messages, from 0: the number that {@link Channel#send} returned there. */
    public long sequence() {
        return sequence;
    }

    /**
     * Whether it is an outsider's message, which the sender {@linkplain SecureAtomicChannel#sendCiphertext passed on} unread.
     * Anyone can have written such a message, so never take it for the sender's own word.
     */
    public boolean isRelayed() {
        return isRelayed;
    }

    /** A copy of the message. */
    public byte[] payload() {
        return payload.toArray();
    }

    /** The message without a copy, for a caller that holds the only reference to this delivery. */
    byte[] takePayload() {
        return payload.unwrap();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Delivery that
                && term == that.term
                && position == that.position
                && sender == that.sender
                && sequence == that.sequence
                && isRelayed == that.isRelayed
                && payload.equals(that.payload);
    }

    @Override
    public int hashCode() {
        return Objects.hash(term, position, sender, sequence, isRelayed, payload);
    }

    @Override
    public String toString() {
        return "Delivery[position " + position + ", sender " + sender + ", sequence " + sequence + ", " + payload.size()
                + " bytes]";
    }
}
