package org.sintra.service.internal.tls;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** A caller's first frame. Every version starts it with its number. Only a server of another site has a pass. */
record Hello(long version, String service, Bytes pass) {
    static final int VERSION = 1;

    /** In any version. It is all that a caller can make the node hold before it is admitted. */
    static final int MAX_BYTES = 1 << 10;

    static Hello read(Bytes frame) throws MalformedException {
        Decoder in = new Decoder(frame);
        long version = in.number();
        if (version != VERSION) {
            return new Hello(version, "", Bytes.EMPTY);
        }
        Hello hello = new Hello(version, in.text(Limits.MAX_ID_BYTES), in.bytes(MAX_BYTES));
        in.end();
        return hello;
    }

    Encoder write(Encoder out) {
        return out.number(version).text(service).bytes(pass);
    }
}
