package org.sintra.internal.journal;

import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** Where the data of a record or an entry lies, and its checksum. */
record Place(long segment, long offset, int size, int checksum) {
    static Place decode(Decoder in) throws MalformedException {
        return new Place(in.number(), in.number(), in.number(Integer.MAX_VALUE), (int) in.number());
    }

    void encode(Encoder out) {
        out.number(segment).number(offset).number(size).number(Integer.toUnsignedLong(checksum));
    }
}
