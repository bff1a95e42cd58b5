package org.sintra.crypto.internal;

import java.math.BigInteger;
import java.security.InvalidKeyException;
import org.bouncycastle.math.ec.ECPoint;

/** One party's share of the secret behind a {@link SharedKey}. */
public final class SecretShare {
    private final int party;
    private final BigInteger secret;
    private final ECPoint publicPoint;

    public SecretShare(int party, BigInteger secret) {
        this.party = party;
        this.secret = secret;
        this.publicPoint = P256.multiplySecret(P256.GENERATOR, secret);
    }

    /** Reads what {@link #encode} wrote; the noun is what an error calls the key. */
    public static SecretShare decode(Format format, String noun, byte[] encoded) throws InvalidKeyException {
        ShareLayout layout = new ShareLayout(format, P256.SCALAR_BYTES);
        if (!layout.fits(encoded)) {
            throw new InvalidKeyException("the bytes are not a " + noun + " of this version");
        }
        BigInteger secret = P256.decodeScalar(layout.body(encoded), 0)
                .filter(scalar -> scalar.signum() > 0)
                .orElseThrow(() -> new InvalidKeyException("the " + noun + " is out of range"));
        return new SecretShare(layout.party(encoded), secret);
    }

    public byte[] encode(Format format) {
        return new ShareLayout(format, P256.SCALAR_BYTES).encode(party, P256.encodeScalar(secret));
    }

    public int party() {
        return party;
    }

    public BigInteger secret() {
        return secret;
    }

    public boolean belongsTo(SharedKey key) {
        return key.threshold().includes(party) && key.keyOf(party).equals(publicPoint);
    }
}
