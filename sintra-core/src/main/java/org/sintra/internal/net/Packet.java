package org.sintra.internal.net;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;

/** Bytes on their way to one or more peers. Used on the protocol thread only. */
public final class Packet {
    private final Bytes bytes;
    private @Nullable Hash digest;

    public Packet(Bytes bytes) {
        checkArgument(bytes.size() <= Limits.MAX_PACKET_BYTES, "a packet of %s bytes is too large", bytes.size());
        this.bytes = bytes;
    }

    public Bytes bytes() {
        return bytes;
    }

    /** What a link authenticates, so that a packet for every peer is hashed once. */
    public Hash digest() {
        if (digest == null) {
            digest = Hash.of(bytes);
        }
        return digest;
    }
}
