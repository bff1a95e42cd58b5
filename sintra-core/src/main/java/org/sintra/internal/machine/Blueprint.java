package org.sintra.internal.machine;

import java.util.Optional;
import java.util.function.Function;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

/**
 * All that the runtime needs to run an instance.
 *
 * @param retentionBytes how much of its {@link Archive} is kept
 * @param listener takes what the machine retires with, once that is on disk, or when a finished instance is opened again
 * @param succession present for a channel
 */
public record Blueprint<M extends Message, T extends Machine<M>>(
        InstanceId id,
        InstanceKind kind,
        Codec<M> codec,
        Function<Host<M>, T> factory,
        long retentionBytes,
        Listener listener,
        Optional<Succession<M>> succession) {

    /** Reads a message from a party of a group of the given size. */
    @FunctionalInterface
    public interface Codec<M> {
        M read(Decoder in, int parties) throws MalformedException;
    }

    /** Reads an instance's outcome and hands it to the application. */
    @FunctionalInterface
    public interface Listener {
        void onOutcome(Bytes outcome) throws MalformedException;
    }

    /** An instance that has one outcome and no history. */
    public Blueprint(
            InstanceId id, InstanceKind kind, Codec<M> codec, Function<Host<M>, T> factory, Listener listener) {
        this(id, kind, codec, factory, 0, listener, Optional.empty());
    }

    /** A channel, which has a history and no outcome. */
    public static <M extends Message, T extends Machine<M>> Blueprint<M, T> ofChannel(
            ChannelId channel,
            Codec<M> codec,
            Function<Host<M>, T> factory,
            long retentionBytes,
            Succession<M> succession) {
        Listener none = outcome -> {
            throw new MalformedException("a channel has no outcome");
        };
        return new Blueprint<>(
                channel.id(), channel.kind(), codec, factory, retentionBytes, none, Optional.of(succession));
    }
}
