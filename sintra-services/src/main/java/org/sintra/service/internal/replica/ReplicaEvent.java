package org.sintra.service.internal.replica;

/** The paths that a replica reports having taken, so that the rare ones can be counted. */
public enum ReplicaEvent {
    SNAPSHOT_CERTIFIED,
    /** It wished for a snapshot because a peer needs one. */
    SNAPSHOT_FOR_PEER,
    SNAPSHOT_FETCHED,
    SNAPSHOT_READ,
    /** A bundle brought only requests that had been applied. */
    REPEATED_BUNDLE,
    FORGED_BUNDLE,
    SESSION_FULL,
    SESSION_EVICTED,
    SESSION_EXPIRED
}
