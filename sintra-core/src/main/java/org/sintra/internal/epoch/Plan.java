package org.sintra.internal.epoch;

import java.util.List;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * The outcome of the first agreement.
 *
 * @param keys those of the new parties in the next epoch
 */
record Plan(Motion motion, List<PartyKey> keys) {
    static Plan read(Decoder in) throws MalformedException {
        return new Plan(Motion.read(in), in.list(1, Limits.MAX_PARTIES, PartyKey::read));
    }

    Bytes encode() {
        return new Encoder().fixed(motion.encode()).list(keys, PartyKey::write).toBytes();
    }

    boolean isChange() {
        return motion.change().isPresent();
    }
}
