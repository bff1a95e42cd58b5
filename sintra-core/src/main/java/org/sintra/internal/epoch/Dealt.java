package org.sintra.internal.epoch;

import java.util.List;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** Names one dealer's dealing, by the hash of its commitments. */
record Dealt(int dealer, Hash commitments) {
    static Dealt read(Decoder in) throws MalformedException {
        return new Dealt(in.number(Limits.MAX_PARTIES - 1), in.hash());
    }

    static List<Dealt> readAll(Decoder in) throws MalformedException {
        return in.list(1, Limits.MAX_PARTIES, Dealt::read);
    }

    Encoder write(Encoder out) {
        return out.number(dealer).hash(commitments);
    }
}
