package org.sintra.crypto;

import java.security.InvalidKeyException;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.SecretShare;

/**
 * One party's secret key to a {@link ThresholdCoin}. It is immutable and thread-safe, and only {@link #encode} reveals
 * it.
 */
public final class CoinKey {
    private final SecretShare share;

    CoinKey(SecretShare share) {
        this.share = share;
    }

    /**
     * Reads what {@link #encode} wrote. {@link ThresholdCoin#accepts} tells whether the key belongs to a given coin.
     *
     * @throws InvalidKeyException if the bytes are no coin key
     */
    public static CoinKey decode(byte[] encoded) throws InvalidKeyException {
        return new CoinKey(SecretShare.decode(Format.COIN_KEY, "coin key", encoded));
    }

    /** The party and its secret, in 34 bytes. */
    public byte[] encode() {
        return share.encode(Format.COIN_KEY);
    }

    /** The party that holds this key, from 0. */
    public int party() {
        return share.party();
    }

    @Override
    public String toString() {
        return "CoinKey[party " + party() + "]";
    }

    SecretShare share() {
        return share;
    }
}
