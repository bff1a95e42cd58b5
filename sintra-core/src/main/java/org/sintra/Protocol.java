package org.sintra;

import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Limits;

/**
 * An instance of a protocol at one party. The parties take part in the same instance by opening the same kind of
 * protocol under the same id, in any order and at any time. An id is any text of 1 to 255 bytes in UTF-8, and a node
 * takes it once only: opening it again throws {@link IllegalStateException}, even after the instance has ended.
 *
 * <p>Only this library can extend this class.
 */
@SuppressWarnings("exports") // The protected members take types that are not exported, which keeps subclasses out.
public abstract class Protocol {
    /** The size limit for a message, a value or a proof: 1 MiB. */
    public static final int MAX_PAYLOAD_BYTES = Limits.MAX_PAYLOAD_BYTES;

    private final Handle handle;

    /** For this library only. */
    protected Protocol(Node node, InstanceId id) {
        this.handle = node.runtime.reserve(id, ClosedException::new);
    }

    /** The protocol id. */
    public final String getPid() {
        return handle.id().pid();
    }

    /**
     * Ends this party's part at once. To the others it looks like a crash. Calls that wait for the instance throw {@link
     * ClosedException}; results that had arrived can still be read.
     */
    public final void abort() {
        handle.abort();
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + " " + handle.id();
    }

    /** For this library only. */
    protected final Handle handle() {
        return handle;
    }

    /** For this library only. */
    protected static InstanceId idOf(Node node, String basepid, int sender) {
        return new InstanceId(basepid, node.group().checkParty(sender));
    }

    /** For this library only. */
    protected static Verifier verifierOf(Group group) {
        return group.verifier();
    }
}
