package org.sintra.internal.wire;

/** The two kinds of traffic between two parties. Each has a connection of its own, so votes never wait for data. */
public enum Traffic {
    /** Small messages on which a protocol's next step waits. */
    VOTES,
    /** Messages that carry the application's data. */
    BULK
}
