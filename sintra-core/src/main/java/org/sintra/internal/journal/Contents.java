package org.sintra.internal.journal;

import java.util.List;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * The table that ends a commit. It says all about the commit, so that a scan can pass over the data.
 *
 * @param oldestSegment the first segment whose entries are readable after this commit
 */
record Contents(long oldestSegment, List<Note> notes) {
    static Contents decode(Decoder in) throws MalformedException {
        return new Contents(in.number(), in.list(0, Integer.MAX_VALUE, Note::decode));
    }

    Bytes encode() {
        return new Encoder().number(oldestSegment).list(notes, Note::encode).toBytes();
    }
}
