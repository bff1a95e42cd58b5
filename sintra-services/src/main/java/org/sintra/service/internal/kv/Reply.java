package org.sintra.service.internal.kv;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * What the {@link KeyValueStore} answers. It is in the format version of its command.
 *
 * @param value what a get has found; otherwise empty
 */
public record Reply(Status status, Bytes value) {
    /** With any but OK, nothing has changed. The order of the constants is part of the format. */
    public enum Status {
        /** The request is of another version or malformed, or is a change that was sent as a query. */
        UNREADABLE,
        OK,
        MISSING,
        /** A cas has found another value than it expected. */
        DIFFERS,
        FULL
    }

    public static Reply of(Status status) {
        return new Reply(status, Bytes.EMPTY);
    }

    public static Reply read(Decoder in) throws MalformedException {
        return new Reply(in.choice(Status.class), in.bytes(Command.MAX_VALUE_BYTES));
    }

    public Bytes encode() {
        return new Encoder().choice(status).bytes(value).toBytes();
    }
}
