package org.sintra.internal.link;

import java.security.SecureRandom;
import org.sintra.internal.wire.Bytes;

/** Values that a peer must not be able to foresee. */
final class Entropy {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Entropy() {}

    static Bytes nonce() {
        byte[] nonce = new byte[Greeting.NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        return Bytes.wrap(nonce);
    }

    static long token() {
        return RANDOM.nextLong();
    }
}
