package org.sintra.internal.machine;

import java.util.function.Function;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

/** All that the runtime needs to run an instance. */
public record Blueprint<M extends Message, T extends Machine<M>>(
        InstanceId id, InstanceKind kind, Codec<M> codec, Function<Host<M>, T> factory) {
    /** Reads a message from a party of a group of the given size. */
    @FunctionalInterface
    public interface Codec<M> {
        M read(Decoder in, int parties) throws MalformedException;
    }
}
