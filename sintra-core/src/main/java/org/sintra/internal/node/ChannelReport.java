package org.sintra.internal.node;

import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** How one open channel stands at a node at one moment. */
public record ChannelReport(String id, long position, long backlogBytes, long fastSlots, long slowSlots) {
    static ChannelReport read(Decoder in) throws MalformedException {
        return new ChannelReport(in.text(Limits.MAX_ID_BYTES), in.number(), in.number(), in.number(), in.number());
    }

    Encoder write(Encoder out) {
        return out.text(id)
                .number(position)
                .number(backlogBytes)
                .number(fastSlots)
                .number(slowSlots);
    }
}
