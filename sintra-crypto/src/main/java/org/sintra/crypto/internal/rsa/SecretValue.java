package org.sintra.crypto.internal.rsa;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.InvalidKeyException;
import java.util.function.IntPredicate;
import org.bouncycastle.util.BigIntegers;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Threshold;

/**
 * One party's share of the private exponent.
 *
 * @param bits the size of the modulus
 */
public record SecretValue(int bits, int party, BigInteger exponent) {
    private static final int HEADER_BYTES = 4;

    public static SecretValue decode(byte[] encoded, IntPredicate isAllowedSize) throws InvalidKeyException {
        int bits = encoded.length < HEADER_BYTES
                ? 0
                : Short.toUnsignedInt(ByteBuffer.wrap(encoded).getShort(2));
        if (!Format.RSA_KEY.marks(encoded)
                || !isAllowedSize.test(bits)
                || encoded.length != HEADER_BYTES + bits / Byte.SIZE) {
            throw new InvalidKeyException("the bytes are not a share of an RSA key of this version");
        }
        int party = Byte.toUnsignedInt(encoded[1]);
        BigInteger exponent = new BigInteger(1, encoded, HEADER_BYTES, bits / Byte.SIZE);
        // A share is below the number of squares, which is below a quarter of the modulus.
        if (party >= Threshold.MAX_PARTIES || exponent.signum() == 0 || exponent.bitLength() > bits - 2) {
            throw new InvalidKeyException("the share of an RSA key is out of range");
        }
        return new SecretValue(bits, party, exponent);
    }

    public byte[] encode() {
        return ByteBuffer.allocate(HEADER_BYTES + bits / Byte.SIZE)
                .put(Format.RSA_KEY.tag())
                .put((byte) party)
                .putShort((short) bits)
                .put(BigIntegers.asUnsignedByteArray(bits / Byte.SIZE, exponent))
                .array();
    }

    @Override
    public String toString() {
        return "SecretValue[party " + party + "]";
    }
}
