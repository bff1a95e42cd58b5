package org.sintra.internal.net;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.Parts;

/** Bytes on their way to or from a peer. Used on the protocol thread only. */
public final class Packet {
    private final Parts parts;
    private @Nullable Hash digest;

    public Packet(Parts parts) {
        checkArgument(parts.size() <= Limits.MAX_PACKET_BYTES, "a packet of %s bytes is too large", parts.size());
        this.parts = parts;
    }

    public Packet(Bytes bytes) {
        this(Parts.of(bytes));
    }

    public Parts parts() {
        return parts;
    }

    public Bytes bytes() {
        return parts.joined();
    }

    /**
     * What a link authenticates, together with the two sizes. So a packet for every peer is hashed once, and its body's
     * hash serves the protocol too.
     */
    public Hash digest() {
        if (digest == null) {
            digest = parts.body().size() == 0
                    ? Hash.of(parts.head())
                    : Hash.of(parts.head(), parts.body().hash().bytes());
        }
        return digest;
    }
}
