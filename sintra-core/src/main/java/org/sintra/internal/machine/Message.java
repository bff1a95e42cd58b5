package org.sintra.internal.machine;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Traffic;

/** What machines say to each other. Messages are immutable, and one that came from a peer is not yet trusted. */
public interface Message {
    /** Payloads up to this size travel with the votes: they delay them less than a second connection would. */
    int SMALL_PAYLOAD_BYTES = 8 << 10;

    static Traffic trafficFor(Bytes payload) {
        return payload.size() <= SMALL_PAYLOAD_BYTES ? Traffic.VOTES : Traffic.BULK;
    }

    void write(Encoder out);

    /** The same message under its sender's present keys, for a machine with this scope that goes on after a refresh. */
    default Message signedAnew(Keyring keyring, Scope scope) {
        return this;
    }

    /**
     * Whether its sender must stand by it after a restart. Such a message is in the journal before anyone hears it. The
     * others can be made again, or need not be.
     */
    default boolean isBinding() {
        return true;
    }

    /** Whether it goes ahead of the messages that wait for a link. Only the latest such message of an instance does. */
    default boolean overtakes() {
        return false;
    }

    /** Whether a machine can do without it for as long as it {@link Machine#isCatchingUp is catching up}. */
    default boolean isLive() {
        return false;
    }

    /** What it takes up in memory beyond its encoding, if that can be much. */
    default int overheadBytes() {
        return 0;
    }

    /** Messages of one kind of traffic from one party arrive in the order in which they were said, unless they overtake. */
    default Traffic traffic() {
        return Traffic.VOTES;
    }
}
