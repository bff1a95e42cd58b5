package org.sintra.internal.machine;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Encrypts to a group, with randomness of its own. It is thread-safe and costly, so a machine offloads it. */
@FunctionalInterface
public interface Encryptor {
    Ciphertext encrypt(Hash label, Bytes plaintext);
}
