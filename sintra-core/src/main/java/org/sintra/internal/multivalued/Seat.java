package org.sintra.internal.multivalued;

import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * Names one of the binary agreements in a multi-valued agreement. A leader has two: one for its head start, and an
 * ordinary one in case that fails.
 */
public record Seat(int candidate, boolean isHeadStart) {
    static Seat read(Decoder in, int parties) throws MalformedException {
        return new Seat(in.number(parties - 1), in.flag());
    }

    Encoder write(Encoder out) {
        return out.number(candidate).flag(isHeadStart);
    }
}
