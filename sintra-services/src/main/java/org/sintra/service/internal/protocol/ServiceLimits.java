package org.sintra.service.internal.protocol;

import org.sintra.internal.wire.Limits;

/** The bounds on a service. Those on requests, sessions and clients shape the replicated state, so all parties share them. */
public final class ServiceLimits {
    /** A command, a query or a result. A request of this size fits into one message of the channel. */
    public static final int MAX_PAYLOAD_BYTES = 1000 << 10;

    /** A site's signed message: the largest request with its headers. It too fits into one message of the channel. */
    public static final int MAX_LETTER_BYTES = MAX_PAYLOAD_BYTES + (4 << 10);

    /** The requests under one signature. */
    public static final int BUNDLE_REQUESTS = 1024;

    /** A bundle of several requests, or a frame of several results, stops at this size. */
    public static final int FULL_BUNDLE_BYTES = 256 << 10;

    /** The results that a session keeps until its client has them. Past it, the session's further requests wait. */
    public static final int SESSION_BYTES = 4 << 20;

    /** All sessions together. Past it, the client that holds the most loses its oldest. */
    public static final int TABLE_BYTES = 32 << 20;

    /** The sessions of one client: one for each {@code Client} object, and one for each ticket. */
    public static final int SESSIONS_PER_CLIENT = 1024;

    public static final int MAX_CLIENTS = Limits.MAX_CLIENTS;

    /** A party's votes on clients that have not taken effect. A further one replaces its oldest. */
    public static final int OPEN_VOTES_PER_PARTY = 64;

    /** The tickets that one connection has under way. */
    public static final int OPEN_TICKETS = 64;

    /** What a snapshot is fetched and verified in. */
    public static final int CHUNK_BYTES = 1 << 20;

    /** Their hashes fit into one frame, which limits a snapshot to 32 GiB. */
    public static final int MAX_CHUNKS = 32_768;

    /** A frame on a connection: the largest of these with its headers and signatures. */
    public static final int MAX_FRAME_BYTES = Limits.MAX_PACKET_BYTES;

    private ServiceLimits() {}
}
