package org.sintra.channel.internal.fifo;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** A mark with the certificate of a quorum's echoes. One from a peer counts once {@link Attestations} has taken it. */
public record Attestation(Mark mark, Bytes certificate) {
    static Attestation read(Decoder in, int parties) throws MalformedException {
        return new Attestation(Mark.read(in, parties), in.bytes(Limits.MAX_CERTIFICATE_BYTES));
    }

    Encoder write(Encoder out) {
        return mark.write(out).bytes(certificate);
    }

    int lane() {
        return mark.lane();
    }

    long number() {
        return mark.number();
    }
}
