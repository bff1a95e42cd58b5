package org.sintra.service.internal.replica;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.snapshot.Store;

/** The application's state machine. */
public record Logic(Handler commands, Handler queries, Store.Source snapshots, Store.Sink restorer) {
    @FunctionalInterface
    public interface Handler {
        byte @Nullable [] handle(String client, byte[] payload);
    }

    /**
     * A failure is told by the exception's class alone: its message may differ with the JDK, or from call to call. An {@link Error} is no outcome, and stops the replica.
     */
    Outcome run(String client, Request request, long position, BiConsumer<String, Exception> whenThrown) {
        byte[] result;
        try {
            result = (request.isQuery() ? queries : commands)
                    .handle(client, request.payload().toArray());
        } catch (Exception thrown) { // Other languages on the JVM throw checked ones undeclared.
            whenThrown.accept(client, thrown);
            return failure(position, "threw " + thrown.getClass().getName());
        }
        if (result == null) {
            return failure(position, "returned null");
        }
        if (result.length > ServiceLimits.MAX_PAYLOAD_BYTES) {
            return failure(
                    position,
                    "returned " + result.length + " bytes, and the limit is " + ServiceLimits.MAX_PAYLOAD_BYTES);
        }
        return new Outcome(position, false, Bytes.copyOf(result));
    }

    private static Outcome failure(long position, String what) {
        return new Outcome(position, true, Bytes.utf8(what));
    }
}
