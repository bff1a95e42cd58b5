package org.sintra.internal.machine;

import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** A signature or a certificate as it travels: after the epoch whose keys made it. */
public record Stamped(long epoch, Bytes raw) {
    public static Optional<Stamped> decode(Bytes encoded) {
        try {
            Decoder in = new Decoder(encoded);
            return Optional.of(new Stamped(in.number(), in.fixed(encoded.size() - in.offset())));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    /** The epoch that these bytes claim, or −1. */
    public static long epochOf(Bytes encoded) {
        try {
            return new Decoder(encoded).number();
        } catch (MalformedException e) {
            return -1;
        }
    }

    public Bytes encode() {
        return new Encoder(raw.size() + 1).number(epoch).fixed(raw).toBytes();
    }
}
