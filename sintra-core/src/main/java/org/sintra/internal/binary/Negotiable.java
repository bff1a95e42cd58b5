package org.sintra.internal.binary;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** What a validated agreement is about: a bit, and the proof that makes it valid. */
public record Negotiable(boolean bit, Bytes proof) {
    static Negotiable decode(Bytes bytes) throws MalformedException {
        return Decoder.decode(bytes, in -> new Negotiable(in.flag(), in.bytes(Limits.MAX_PAYLOAD_BYTES)));
    }

    Bytes encode() {
        return new Encoder().flag(bit).bytes(proof).toBytes();
    }
}
