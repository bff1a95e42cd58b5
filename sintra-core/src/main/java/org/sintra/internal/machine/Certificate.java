package org.sintra.internal.machine;

import java.util.Optional;
import org.sintra.internal.wire.Bytes;

/** A threshold signature that is known to be valid. The only ways to get one are to check it or to tally it. */
public final class Certificate {
    private final Bytes bytes;

    Certificate(Bytes bytes) {
        this.bytes = bytes;
    }

    public static Optional<Certificate> check(Verifier verifier, Statement statement, Bytes bytes) {
        return verifier.verifyCertificate(statement, bytes) ? Optional.of(new Certificate(bytes)) : Optional.empty();
    }

    public Bytes bytes() {
        return bytes;
    }
}
