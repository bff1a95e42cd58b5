package org.sintra.service.internal.replica;

import org.sintra.service.internal.protocol.ServiceLimits;

/**
 * How a replica is run.
 *
 * @param retentionBytes its channel's
 * @param chunkBytes the same at every party
 * @param sessionsPerClient likewise
 */
public record ReplicaSettings(boolean isSecure, long retentionBytes, int chunkBytes, int sessionsPerClient) {
    public ReplicaSettings(boolean isSecure, long retentionBytes) {
        this(isSecure, retentionBytes, ServiceLimits.CHUNK_BYTES, ServiceLimits.SESSIONS_PER_CLIENT);
    }
}
