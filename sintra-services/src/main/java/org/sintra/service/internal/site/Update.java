package org.sintra.service.internal.site;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** The one that has this number among those of a site. */
record Update(int site, long sequence, Bytes payload) {
    static Update read(Decoder in, int sites) throws MalformedException {
        return new Update(in.number(sites - 1), in.number(), in.bytes(Limits.MAX_PACKET_BYTES));
    }

    Encoder write(Encoder out) {
        return out.number(site).number(sequence).bytes(payload);
    }

    int weight() {
        return payload.size() + SiteLimits.UPDATE_OVERHEAD_BYTES;
    }
}
