package org.sintra.service.internal.tls;

import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.replica.Caller;

/** A service, as its node's {@link Gateway} sees it. It is called on the gateway's threads, and must not block. */
public interface Tenant {
    /** A first look, before the handshake goes on. The replica checks again. */
    boolean admits(Key key);

    /** Whether a key that it does not know may come with a pass. */
    default boolean takesEnvoys() {
        return false;
    }

    default boolean honours(Key key, Bytes pass) {
        return false;
    }

    void onConnected(Caller caller);

    void onAsk(Caller caller, Ask ask);

    void onWritable(Caller caller);

    /** {@code whenForgotten} runs once nothing of the caller's is held any more. */
    void onDisconnected(Caller caller, Runnable whenForgotten);
}
