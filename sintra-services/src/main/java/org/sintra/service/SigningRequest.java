package org.sintra.service;

import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * What an admitted client asks to have signed. The client is authenticated, and a message that is shown has this
 * digest. It is immutable.
 */
public final class SigningRequest {
    private final String client;
    private final Hash digest;
    private final Optional<Bytes> message;

    SigningRequest(String client, Hash digest, Optional<Bytes> message) {
        this.client = client;
        this.digest = digest;
        this.message = message;
    }

    /** The client's name. */
    public String client() {
        return client;
    }

    /** The message's SHA-256. */
    public byte[] digest() {
        return digest.bytes().toArray();
    }

    /** The message, unless the client has sent its digest alone, as it does past {@link Client#MAX_PAYLOAD_BYTES}. */
    public Optional<byte[]> message() {
        return message.map(Bytes::toArray);
    }
}
