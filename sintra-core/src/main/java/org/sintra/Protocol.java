package org.sintra;

import org.sintra.internal.api.Insides;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Limits;

/**
 * An instance of a protocol at one party. The parties take part in the same instance by opening the same kind of
 * protocol under the same id, in any order and at any time. An id is any text of 1 to 255 bytes in UTF-8.
 *
 * <p>An id names one instance for good. Opening it after a restart goes on with that instance, and opening one that has
 * finished gives its outcome. Opening one that is open, was aborted or was used for another kind of protocol throws {@link
 * IllegalStateException}. A constructor reads the journal, and throws {@link java.io.UncheckedIOException} if that is damaged.
 *
 * <p>Only this library can extend this class.
 */
@SuppressWarnings("exports") // The constructor takes a type that is not exported, which keeps subclasses out.
public abstract class Protocol {
    /** The size limit for a message, a value or a proof: 1 MiB. */
    public static final int MAX_PAYLOAD_BYTES = Limits.MAX_PAYLOAD_BYTES;

    static {
        Insides.register(Protocol.class, Handle.class, protocol -> protocol.handle);
    }

    private final Handle handle;

    /**
     * For this library only, and no part of the API.
     *
     */
    protected Protocol(Node node, InstanceId id) {
        this.handle = node.runtime.reserve(id, ClosedException::new);
    }

    /** The protocol id. */
    public final String getPid() {
        return handle.id().pid();
    }

    /**
     * Ends this party's part at once. To the others it looks like a crash. Calls that wait for the instance throw {@link
     * ClosedException}; results that had arrived can still be read. A channel that has not closed loses its history on disk.
     */
    public final void abort() {
        handle.abort();
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + " " + handle.id();
    }
}
