package org.sintra.service.internal.protocol;

import java.util.Arrays;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** Drawn at random by a client, for a run of requests that are numbered from 0. */
public record SessionId(Bytes bytes) implements Comparable<SessionId> {
    public static final int BYTES = 16;

    public static SessionId read(Decoder in) throws MalformedException {
        return new SessionId(in.fixed(BYTES));
    }

    public Encoder write(Encoder out) {
        return out.fixed(bytes);
    }

    /** Keeps a hash map fast when a client picks ids whose hash codes collide. */
    @Override
    public int compareTo(SessionId other) {
        return Arrays.compare(bytes.unwrap(), other.bytes.unwrap());
    }
}
