package org.sintra.internal.machine;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * A party's word that something may have been delivered on a channel in this term.
 *
 * @param evidence what the channel's machines need in order to end it, which only they can read
 */
public record Claim(ChannelId channel, Bytes evidence) {
    public static Claim read(Decoder in) throws MalformedException {
        return new Claim(ChannelId.read(in), in.bytes(Limits.MAX_PAYLOAD_BYTES));
    }

    public Encoder write(Encoder out) {
        return channel.write(out).bytes(evidence);
    }
}
