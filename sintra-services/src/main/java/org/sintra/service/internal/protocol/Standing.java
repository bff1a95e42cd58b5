package org.sintra.service.internal.protocol;

import java.util.Optional;

/** What has become of a vote on a client. The order of the constants is part of the format. */
public enum Standing {
    IN_EFFECT,
    /** It counts, and waits for those of other parties. */
    OPEN,
    /** It does not count: another client has the key, or it is no key. */
    INVALID,
    /** It does not count: the service has all the clients that it can have. */
    NO_ROOM,
    /** The replica has gone on from a snapshot, which may hide the vote. */
    UNKNOWN;

    /** Why the vote does not count, or may not. */
    public Optional<String> problem() {
        return switch (this) {
            case IN_EFFECT, OPEN -> Optional.empty();
            case UNKNOWN ->
                Optional.of("the party had fallen behind, and cannot tell what has become of the vote; cast it again");
            case INVALID -> Optional.of("another client has this key");
            case NO_ROOM ->
                Optional.of("a service has at most " + ServiceLimits.MAX_CLIENTS + " clients; revoke one first");
        };
    }
}
