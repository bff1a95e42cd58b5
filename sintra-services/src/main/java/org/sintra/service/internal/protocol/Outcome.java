package org.sintra.service.internal.protocol;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * What a request came to.
 *
 * @param position the place in the channel of the bundle that brought it
 * @param bytes the result; or if the state machine has failed, why, in UTF-8
 */
public record Outcome(long position, boolean hasFailed, Bytes bytes) {
    /** What each is charged on top of its size, for the objects that hold it. */
    private static final int OVERHEAD_BYTES = 64;

    public static Outcome read(Decoder in) throws MalformedException {
        return new Outcome(in.number(), in.flag(), in.bytes(ServiceLimits.MAX_PAYLOAD_BYTES));
    }

    public Encoder write(Encoder out) {
        return out.number(position).flag(hasFailed).bytes(bytes);
    }

    public int weight() {
        return bytes.size() + OVERHEAD_BYTES;
    }
}
