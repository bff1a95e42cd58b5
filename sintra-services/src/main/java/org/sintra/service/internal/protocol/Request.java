package org.sintra.service.internal.protocol;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** A command, or a query that is ordered like one. */
public record Request(boolean isQuery, Bytes payload) {
    public static Request read(Decoder in) throws MalformedException {
        return new Request(in.flag(), in.bytes(ServiceLimits.MAX_PAYLOAD_BYTES));
    }

    public Encoder write(Encoder out) {
        return out.flag(isQuery).bytes(payload);
    }

    /** Of its encoding. */
    public int size() {
        return 1 + Encoder.sizeOfBytes(payload.size());
    }
}
