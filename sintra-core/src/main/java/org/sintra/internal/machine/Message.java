package org.sintra.internal.machine;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Traffic;

/** What machines say to each other. Messages are immutable, and one that came from a peer is not yet trusted. */
public interface Message {
    /** Payloads up to this size travel with the votes: they delay them less than a second connection would. */
    int SMALL_PAYLOAD_BYTES = 8 << 10;

    static Traffic trafficFor(Bytes payload) {
        return payload.size() <= SMALL_PAYLOAD_BYTES ? Traffic.VOTES : Traffic.BULK;
    }

    void write(Encoder out);

    /** Messages of one kind of traffic from one party arrive in the order in which they were said. */
    default Traffic traffic() {
        return Traffic.VOTES;
    }
}
