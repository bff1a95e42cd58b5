package org.sintra.crypto;

import java.security.InvalidKeyException;
import org.sintra.crypto.internal.rsa.SecretValue;

/**
 * One party's secret key to an {@link RSAThresholdSignature}. It is immutable and thread-safe, and only {@link #encode}
 * reveals it.
 */
public final class RSAKeyShare {
    private final SecretValue secret;

    RSAKeyShare(SecretValue secret) {
        this.secret = secret;
    }

    /**
     * Reads what {@link #encode} wrote. {@link RSAThresholdSignature#accepts} tells whether the key belongs to a given
     * scheme.
     *
     * @throws InvalidKeyException if the bytes are no share of an RSA key
     */
    public static RSAKeyShare decode(byte[] encoded) throws InvalidKeyException {
        return new RSAKeyShare(SecretValue.decode(encoded, RSAThresholdSignature::isAllowedSize));
    }

    /** The party, the size and the secret, in four bytes more than the modulus has. */
    public byte[] encode() {
        return secret.encode();
    }

    /** The party that holds this key, from 0. */
    public int party() {
        return secret.party();
    }

    @Override
    public String toString() {
        return "RSAKeyShare[party " + party() + "]";
    }

    SecretValue secret() {
        return secret;
    }
}
