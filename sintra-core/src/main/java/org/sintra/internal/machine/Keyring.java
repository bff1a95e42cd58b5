package org.sintra.internal.machine;

import org.sintra.internal.wire.Bytes;

/** What one party can do with its secret keys. All of it is pure, deterministic and thread-safe. */
public interface Keyring {
    /** The index of the party whose keys these are. */
    int self();

    Verifier verifier();

    Bytes sign(Statement statement);

    Bytes signShare(Statement statement);

    /** Whether {@link #signShare} is to be called on the protocol thread, now, and not beside it. */
    default boolean signsAtOnce() {
        return !verifier().hasCostlyShares();
    }

    Bytes releaseCoinShare(Statement name);

    Decryptor decryptor();
}
