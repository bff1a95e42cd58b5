package org.sintra.internal.net;

import java.time.Duration;
import org.sintra.internal.wire.Parts;

/**
 * Authenticated links to the other parties. Between coming up and going down, a link delivers an unbroken prefix of
 * what was sent on it, in order. A link that has gone down at one end will go down at the other, and comes up at both
 * when the peer can be reached again.
 *
 * <p>All calls, in both directions, are made on the protocol thread. No call of a {@code Network} method calls the
 * listener before it returns.
 */
public interface Network {
    /** Whether the link is up and its buffer has room. After a no, the listener hears when that changes. */
    boolean isWritable(Link link);

    /** Queues a packet, which is lost if the link is down. */
    void send(Link link, Packet packet);

    /** Starts to transmit all that is queued. */
    void flush();

    /** What the network tells the runtime. */
    interface Listener {
        /** The link has a new connection. Up and down alternate, starting with up. */
        void linkUp(Link link);

        void linkDown(Link link);

        /** The link's buffer has room again. */
        void writable(Link link);

        void received(Link link, Parts packet);

        /** A fresh measure of the time to the peer's protocol thread and back. */
        void roundTrip(int peer, Duration time);
    }
}
