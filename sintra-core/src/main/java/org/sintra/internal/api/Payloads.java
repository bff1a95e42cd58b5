package org.sintra.internal.api;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

/** Takes in the application's bytes. */
public final class Payloads {
    private Payloads() {}

    /** A copy, so that the caller may reuse its array. {@code what} names it in the error for one that is too large. */
    public static Bytes copyOf(byte[] bytes, String what) {
        if (bytes.length > Limits.MAX_PAYLOAD_BYTES) {
            throw new IllegalArgumentException(
                    "the " + what + " has " + bytes.length + " bytes, and the limit is " + Limits.MAX_PAYLOAD_BYTES);
        }
        return Bytes.copyOf(bytes);
    }
}
