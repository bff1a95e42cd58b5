package org.sintra.internal.machine;

import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** What an {@link Encryptor} made, or what claims to be. */
public final class Ciphertext {
    /** More than the cipher's headers take. */
    public static final int MAX_HEADER_BYTES = 256;

    /** More than the header and the body's tags add to the largest message. */
    public static final int MAX_OVERHEAD_BYTES = 2 << 10;

    private final Bytes header;
    private final Bytes body;

    public Ciphertext(Bytes header, Bytes body) {
        this.header = header;
        this.body = body;
    }

    public static Ciphertext read(Decoder in) throws MalformedException {
        return new Ciphertext(
                in.bytes(MAX_HEADER_BYTES), in.bytes(Limits.MAX_PAYLOAD_BYTES + MAX_OVERHEAD_BYTES - MAX_HEADER_BYTES));
    }

    public Encoder write(Encoder out) {
        return out.bytes(header).bytes(body);
    }

    public Bytes header() {
        return header;
    }

    public Bytes body() {
        return body;
    }

    public Hash bodyHash() {
        return body.hash();
    }

    /** Covers the header and the body. */
    public Hash hash() {
        return Hash.of(bodyHash().bytes(), header);
    }

    public int size() {
        return header.size() + body.size();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ciphertext that
                && header.equals(that.header)
                && bodyHash().equals(that.bodyHash());
    }

    @Override
    public int hashCode() {
        return bodyHash().hashCode();
    }

    @Override
    public String toString() {
        return "Ciphertext[" + hash() + "]";
    }
}
