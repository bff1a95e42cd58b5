package org.sintra.internal.keys;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.Optional;
import javax.crypto.SecretKey;

/** A passphrase that is stretched and ready to lock a party's keys. Making one is slow, so it is done before any writing. */
public final class KeyLock {
    private final Stretching stretching;
    private final SecretKey key;
    private final SecureRandom random;

    KeyLock(Passphrase passphrase, Stretching stretching, SecureRandom random) throws IOException {
        this.stretching = stretching;
        this.key = stretching.keyFor(passphrase);
        this.random = random;
    }

    /** A lock with a salt of its own. It fails if the heap is too small. */
    public static KeyLock of(Passphrase passphrase, SecureRandom random) throws IOException {
        return new KeyLock(passphrase, Stretching.recommended(random), random);
    }

    /** Opens what was locked with the same passphrase and stretching. */
    Optional<byte[]> unlock(LockedKeys locked) {
        return locked.unlock(key);
    }

    /** The content of the locked file, from that of the unlocked one. */
    byte[] lock(byte[] content) {
        return KeyFile.LOCKED.seal(
                LockedKeys.lock(content, stretching, key, random).encode());
    }
}
