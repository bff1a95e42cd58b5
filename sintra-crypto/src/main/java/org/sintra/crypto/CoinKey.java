package org.sintra.crypto;

import java.math.BigInteger;
import java.security.InvalidKeyException;
import org.bouncycastle.math.ec.ECPoint;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.P256;
import org.sintra.crypto.internal.ShareLayout;

/**
 * One party's secret key to a {@link ThresholdCoin}. It is immutable and thread-safe, and only {@link #encode} reveals
 * it.
 */
public final class CoinKey {
    private static final ShareLayout LAYOUT = new ShareLayout(Format.COIN_KEY, P256.SCALAR_BYTES);

    private final int party;
    private final BigInteger secret;
    private final ECPoint publicPoint;

    CoinKey(int party, BigInteger secret) {
        this.party = party;
        this.secret = secret;
        this.publicPoint = P256.multiplySecret(P256.GENERATOR, secret);
    }

    /**
     * Reads what {@link #encode} wrote. {@link ThresholdCoin#accepts} tells whether the key belongs to a given coin.
     *
     * @throws InvalidKeyException if the bytes are no coin key
     */
    public static CoinKey decode(byte[] encoded) throws InvalidKeyException {
        if (!LAYOUT.fits(encoded)) {
            throw new InvalidKeyException("the bytes are not a coin key of this version");
        }
        BigInteger secret = P256.decodeScalar(LAYOUT.body(encoded), 0)
                .filter(scalar -> scalar.signum() > 0)
                .orElseThrow(() -> new InvalidKeyException("the coin key is out of range"));
        return new CoinKey(LAYOUT.party(encoded), secret);
    }

    /** The party and its secret, in 34 bytes. */
    public byte[] encode() {
        return LAYOUT.encode(party, P256.encodeScalar(secret));
    }

    /** The party that holds this key, from 0. */
    public int party() {
        return party;
    }

    @Override
    public String toString() {
        return "CoinKey[party " + party + "]";
    }

    BigInteger secret() {
        return secret;
    }

    ECPoint publicPoint() {
        return publicPoint;
    }
}
