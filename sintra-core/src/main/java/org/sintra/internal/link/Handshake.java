package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import java.util.Optional;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/**
 * One end of the three messages that open a connection: hello, reply and confirmation. The last two prove the pair's
 * key over both greetings, and so over a nonce that their reader chose.
 */
sealed interface Handshake permits CallerHandshake, CalleeHandshake {
    /**
     * Takes the next message from {@code in}, if enough of it is there. Not to be called after a step that is {@link
     * Linked} or {@link Refused}.
     *
     * @throws MalformedException if the bytes are not of this protocol
     */
    Optional<Step> read(ByteBuf in) throws MalformedException;

    /**
     * The traffic that one party calls another for. Each party makes one of a pair's two calls, so the calls never
     * compete, and each party sees for itself why the other is out of reach.
     */
    static Traffic traffic(int caller, int callee) {
        return caller < callee ? Traffic.VOTES : Traffic.BULK;
    }

    /** What a message led to. */
    sealed interface Step {
        /** What to send in return; it may be empty. */
        Bytes answer();
    }

    /** The hello was made by this peer, now or earlier. */
    record Introduced(Bytes answer, int peer, long stamp) implements Step {}

    /** The peer is there now, and frames follow. */
    record Linked(Bytes answer, Link link, SessionKeys keys) implements Step {}

    /** There will be no link. Unless the mismatch is proven, {@code party} is a claim, and may be no party at all. */
    record Refused(Bytes answer, int party, Mismatch mismatch) implements Step {}
}
