package org.sintra.internal.epoch;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** A request to a party's port about its group's keys. Anyone may send one: a stranger gets the lineage alone. */
public sealed interface Errand permits Inquiry, Order {
    int VERSION = 1;

    static Errand read(Decoder in) throws MalformedException {
        if (in.number() != VERSION) {
            throw new MalformedException("a request is of another version");
        }
        return in.flag() ? Order.read(in) : Inquiry.read(in);
    }

    /** The id of the group that it is meant for. */
    Hash group();

    Bytes encode();
}
