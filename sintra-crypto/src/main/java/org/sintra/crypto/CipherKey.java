package org.sintra.crypto;

import java.security.InvalidKeyException;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.SecretShare;

/**
 * One party's secret key to a {@link ThresholdCipher}. It is immutable and thread-safe, and only {@link #encode} reveals
 * it.
 */
public final class CipherKey {
    private final SecretShare share;

    CipherKey(SecretShare share) {
        this.share = share;
    }

    /**
     * Reads what {@link #encode} wrote. {@link ThresholdCipher#accepts} tells whether the key belongs to a given cipher.
     *
     * @throws InvalidKeyException if the bytes are no cipher key
     */
    public static CipherKey decode(byte[] encoded) throws InvalidKeyException {
        return new CipherKey(SecretShare.decode(Format.CIPHER_KEY, "cipher key", encoded));
    }

    /** The party and its secret, in 34 bytes. */
    public byte[] encode() {
        return share.encode(Format.CIPHER_KEY);
    }

    /** The party that holds this key, from 0. */
    public int party() {
        return share.party();
    }

    @Override
    public String toString() {
        return "CipherKey[party " + party() + "]";
    }

    SecretShare share() {
        return share;
    }
}
