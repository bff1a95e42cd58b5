package org.sintra.crypto;

import com.google.common.math.IntMath;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import org.bouncycastle.util.BigIntegers;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.ShareLayout;
import org.sintra.crypto.internal.Threshold;

/**
 * One party's secret key to an {@link RSAThresholdSignature}. It is immutable and thread-safe, and only {@link #encode}
 * reveals it.
 */
public final class RSAKeyShare {
    private final ShareLayout layout;
    private final int party;
    private final BigInteger secret;

    RSAKeyShare(int bits, int party, BigInteger secret) {
        this.layout = layout(bits);
        this.party = party;
        this.secret = secret;
    }

    /**
     * Reads what {@link #encode} wrote. {@link RSAThresholdSignature#accepts} tells whether the key belongs to a given
     * scheme.
     *
     * @throws InvalidKeyException if the bytes are no share of an RSA key
     */
    public static RSAKeyShare decode(byte[] encoded) throws InvalidKeyException {
        int bits = IntMath.saturatedMultiply(encoded.length - 2, Byte.SIZE);
        if (!RSAThresholdSignature.isAllowedSize(bits) || !layout(bits).fits(encoded)) {
            throw new InvalidKeyException("the bytes are not a share of an RSA key of this version");
        }
        int party = layout(bits).party(encoded);
        BigInteger secret = new BigInteger(1, layout(bits).body(encoded));
        // A secret is below the number of squares, which is below a quarter of the modulus.
        if (party >= Threshold.MAX_PARTIES || secret.signum() == 0 || secret.bitLength() > bits - 2) {
            throw new InvalidKeyException("the share of an RSA key is out of range");
        }
        return new RSAKeyShare(bits, party, secret);
    }

    /** The party and its secret, in two bytes more than the modulus has. */
    public byte[] encode() {
        return layout.encode(party, BigIntegers.asUnsignedByteArray(layout.bodyBytes(), secret));
    }

    /** The party that holds this key, from 0. */
    public int party() {
        return party;
    }

    @Override
    public String toString() {
        return "RSAKeyShare[party " + party + "]";
    }

    int bits() {
        return layout.bodyBytes() * Byte.SIZE;
    }

    BigInteger secret() {
        return secret;
    }

    private static ShareLayout layout(int bits) {
        return new ShareLayout(Format.RSA_KEY, bits / Byte.SIZE);
    }
}
