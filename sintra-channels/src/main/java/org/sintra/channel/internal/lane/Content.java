package org.sintra.channel.internal.lane;

import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** What a batch carries. */
public sealed interface Content permits Messages, Sealed {
    /** The order of the constants is part of the format. */
    enum Form {
        PLAIN,
        /** Encrypted by the lane's owner, for this batch alone. */
        SEALED_BY_MEMBER,
        /** One message that anyone has encrypted, which any lane may carry. */
        SEALED_BY_OUTSIDER
    }

    static Content read(Decoder in) throws MalformedException {
        Form form = in.choice(Form.class);
        return form == Form.PLAIN ? Messages.decode(in.bytes(Messages.MAX_BYTES)) : Sealed.read(form, in);
    }

    /** How many messages it holds, or claims to. */
    int count();

    /** What it takes up of a window. */
    int size();

    Encoder write(Encoder out);

    /** Hashes the bytes that come before it, and then all that it holds. */
    Hash hashAfter(Encoder prefix);
}
