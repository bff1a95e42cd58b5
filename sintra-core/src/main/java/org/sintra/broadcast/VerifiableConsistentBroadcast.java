package org.sintra.broadcast;

import static java.util.Objects.requireNonNull;

import org.sintra.Group;
import org.sintra.Node;
import org.sintra.internal.api.Insides;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.MalformedException;

/**
 * A consistent broadcast whose outcome can be passed on. A party that has the payload can produce a <em>closing</em>,
 * which lets any other party deliver it too, and which anyone with the group's public keys can check. It sends the same
 * messages as {@link ConsistentBroadcast}, so the parties may mix the two.
 */
public final class VerifiableConsistentBroadcast extends ConsistentBroadcast {
    /** Joins the broadcast of the party with the index {@code sender}. */
    public VerifiableConsistentBroadcast(Node node, String basepid, int sender) {
        super(node, basepid, sender);
    }

    /**
     * The payload with its proof.
     *
     * @throws IllegalStateException if the payload has not arrived
     */
    public byte[] getClosing() {
        UncheckedClosing delivered = closing.get();
        if (delivered == null) {
            throw new IllegalStateException(this + " has no closing before its message has arrived");
        }
        return new ClosingFormat(getSender(), delivered).encode();
    }

    /**
     * Delivers the payload of a closing, so that {@link #receive()} returns at once.
     *
     * @throws IllegalArgumentException if it is not a closing of this broadcast; {@link #isValidClosing} tells beforehand
     */
    public void deliverClosing(byte[] v) {
        Closing checked = ClosingFormat.check(handle().verifier(), getPid(), v)
                .orElseThrow(() -> new IllegalArgumentException("this is not a valid closing of " + this));
        payload.checkNotEnded();
        deliver(checked.unchecked());
        machine.submit(running -> running.deliver(checked));
    }

    /**
     * The payload in a closing. It does not check the proof.
     *
     * @throws IllegalArgumentException if the bytes do not have the form of a closing
     */
    public static byte[] getPayloadFromClosing(byte[] v) {
        try {
            return ClosingFormat.decode(v).closing().payload().toArray();
        } catch (MalformedException e) {
            throw new IllegalArgumentException("this is not a closing: " + e.getMessage(), e);
        }
    }

    /** Whether the bytes are a closing of the group's broadcast whose {@link #getPid()} is {@code pid}. */
    public static boolean isValidClosing(Group group, String pid, byte[] v) {
        return ClosingFormat.check(Insides.of(group, Verifier.class), requireNonNull(pid), v)
                .isPresent();
    }
}
