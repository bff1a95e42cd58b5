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
    NO_ROOM;

    /** Why the vote does not count, if it does not. */
    public Optional<String> problem() {
        return switch (this) {
            case IN_EFFECT, OPEN -> Optional.empty();
            case INVALID -> Optional.of("another client has this key");
            case NO_ROOM ->
                Optional.of("a service has at most " + ServiceLimits.MAX_CLIENTS + " clients; revoke one first");
        };
    }
}
