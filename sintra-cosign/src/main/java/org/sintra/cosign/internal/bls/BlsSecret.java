package org.sintra.cosign.internal.bls;

import java.math.BigInteger;
import org.bouncycastle.crypto.bls.BLS12_381BasicScheme;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.util.BigIntegers;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

/** A secret key: a number from 1 to the order of the groups. */
public final class BlsSecret {
    public static final int BYTES = 32;

    private final BigInteger scalar;

    private BlsSecret(BigInteger scalar) {
        this.scalar = scalar;
    }

    /** The suite's KeyGen, on 32 random bytes. */
    public static BlsSecret derive(byte[] seed) {
        return new BlsSecret(BLS12_381BasicScheme.keyGen(seed, new byte[0]));
    }

    public static BlsSecret read(Decoder in) throws MalformedException {
        BigInteger scalar = new BigInteger(1, in.fixed(BYTES).unwrap());
        if (scalar.signum() == 0 || scalar.compareTo(BLS12_381G1.ORDER) >= 0) {
            throw new MalformedException("the secret key is out of range");
        }
        return new BlsSecret(scalar);
    }

    public byte[] encode() {
        return BigIntegers.asUnsignedByteArray(BYTES, scalar);
    }

    BigInteger scalar() {
        return scalar;
    }
}
