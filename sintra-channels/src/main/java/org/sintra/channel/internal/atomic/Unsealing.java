package org.sintra.channel.internal.atomic;

import java.util.List;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * What opens a slot's sealed batches.
 *
 * @param shares verified ones, for a party that is behind: it can check those, and could not check a key
 * @param keys one for each sealed batch, in their order, for this party's own reader; empty if the header was bad
 */
public record Unsealing(List<Share> shares, List<Bytes> keys) {
    static final Unsealing NONE = new Unsealing(List.of(), List.of());

    private static final int MAX_KEY_BYTES = 128;

    /** One party's decryption shares for all the sound headers of a slot. */
    public record Share(int party, Bytes bytes) {
        /** More than each header adds. */
        private static final int BYTES_PER_HEADER = 40;

        static Share read(Decoder in, int parties) throws MalformedException {
            return new Share(
                    in.number(parties - 1),
                    in.bytes(Limits.MAX_SHARE_BYTES + parties * ChannelLimits.WINDOW_BATCHES * BYTES_PER_HEADER));
        }

        Encoder write(Encoder out) {
            return out.number(party).bytes(bytes);
        }
    }

    static Unsealing read(Decoder in, int parties) throws MalformedException {
        return new Unsealing(
                in.list(0, parties, each -> Share.read(each, parties)),
                in.list(0, parties * ChannelLimits.WINDOW_BATCHES, each -> each.bytes(MAX_KEY_BYTES)));
    }

    Encoder write(Encoder out) {
        return out.list(shares, Share::write).list(keys, (key, each) -> each.bytes(key));
    }

    long bytes() {
        return shares.stream().mapToLong(share -> share.bytes().size()).sum()
                + keys.stream().mapToLong(Bytes::size).sum();
    }
}
