package org.sintra.testkit.internal.service;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.testkit.internal.world.Violation;

/** What a state machine has made of a request: a result, or the name of a failure. */
record Response(boolean hasFailed, Bytes bytes) {
    private static final int EXCERPT_BYTES = 40;

    static Response of(Supplier<byte @Nullable []> call) {
        try {
            byte[] result = call.get();
            if (result == null) {
                return new Response(true, Bytes.utf8("returned null"));
            }
            Violation.unless(
                    result.length <= ServiceLimits.MAX_PAYLOAD_BYTES,
                    "limits: a result has %s bytes, and the limit is %s",
                    result.length,
                    ServiceLimits.MAX_PAYLOAD_BYTES);
            return new Response(false, Bytes.copyOf(result));
        } catch (Violation e) {
            throw e;
        } catch (RuntimeException e) {
            return new Response(true, Bytes.utf8("threw " + e.getClass().getName()));
        }
    }

    static String excerpt(Bytes bytes) {
        return "\"" + Printable.of(Arrays.copyOf(bytes.unwrap(), Math.min(bytes.size(), EXCERPT_BYTES)))
                + (bytes.size() > EXCERPT_BYTES ? "\".." : "\"");
    }

    @Override
    public String toString() {
        return (hasFailed ? "the failure " : "") + excerpt(bytes);
    }
}
