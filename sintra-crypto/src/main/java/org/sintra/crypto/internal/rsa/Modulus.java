package org.sintra.crypto.internal.rsa;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.HashCode;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.RSAPublicKeySpec;
import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.util.BigIntegers;
import org.sintra.crypto.internal.Hashes;

/** An odd RSA modulus of a whole number of bytes, and what plain RSA does with it. */
public record Modulus(BigInteger value) {
    /** The public exponent e. The scheme needs a prime above the number of parties. */
    public static final BigInteger EXPONENT = BigInteger.valueOf(65_537);

    /** A padded SHA-256 hash takes 62 bytes. */
    public static final int FEWEST_BITS = 512;

    private static final AlgorithmIdentifier SHA_256 =
            new AlgorithmIdentifier(NISTObjectIdentifiers.id_sha256, DERNull.INSTANCE);

    public Modulus {
        checkArgument(
                value.testBit(0) && value.bitLength() >= FEWEST_BITS && value.bitLength() % Byte.SIZE == 0,
                "the number is no RSA modulus");
    }

    public int bits() {
        return value.bitLength();
    }

    public int bytes() {
        return bits() / Byte.SIZE;
    }

    /** Whether these are the very bytes of the message's RSASSA-PKCS1-v1_5 signature with SHA-256. */
    public boolean verify(byte[] message, byte[] signature) {
        return verify(digestOf(message), signature);
    }

    /** Likewise, for the message with this SHA-256. */
    public boolean verify(HashCode digest, byte[] signature) {
        return signature.length == bytes()
                && decode(signature, 0)
                        .filter(y -> power(y, EXPONENT).equals(pad(digest)))
                        .isPresent();
    }

    public static HashCode digestOf(byte[] message) {
        return HashCode.fromBytes(Hashes.sha256(message));
    }

    /** The standard form of the key. */
    public RSAPublicKey publicKey() {
        try {
            return (RSAPublicKey) KeyFactory.getInstance("RSA").generatePublic(new RSAPublicKeySpec(value, EXPONENT));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK has no RSA keys of " + bits() + " bits", e);
        }
    }

    /** The number whose e-th root is the message's signature: RFC 8017, section 9.2. */
    BigInteger pad(HashCode digest) {
        byte[] info;
        try {
            info = new DigestInfo(SHA_256, digest.asBytes()).getEncoded(ASN1Encoding.DER);
        } catch (IOException e) {
            throw new AssertionError("encoding in memory cannot fail", e);
        }
        byte[] padded = new byte[bytes()];
        int infoOffset = padded.length - info.length;
        padded[1] = 1;
        Arrays.fill(padded, 2, infoOffset - 1, (byte) 0xff);
        System.arraycopy(info, 0, padded, infoOffset, info.length);
        return new BigInteger(1, padded);
    }

    public byte[] encode(BigInteger residue) {
        return BigIntegers.asUnsignedByteArray(bytes(), residue);
    }

    /** The number at this offset, if it is above 0 and below the modulus. */
    public Optional<BigInteger> decode(byte[] encoded, int offset) {
        return Optional.of(new BigInteger(1, encoded, offset, bytes()))
                .filter(residue -> residue.signum() > 0 && residue.compareTo(value) < 0);
    }

    public BigInteger times(BigInteger a, BigInteger b) {
        return a.multiply(b).mod(value);
    }

    public BigInteger power(BigInteger base, BigInteger exponent) {
        return base.modPow(exponent, value);
    }

    /** The quotient of public numbers, unless the divisor shares a factor with the modulus. */
    Optional<BigInteger> divide(BigInteger dividend, BigInteger divisor) {
        try {
            return Optional.of(times(dividend, BigIntegers.modOddInverseVar(value, divisor)));
        } catch (ArithmeticException notInvertible) {
            return Optional.empty();
        }
    }

    /** The Jacobi symbol: 1 for every square, 0 for what shares a factor with the modulus, and else 1 or −1. */
    int jacobi(BigInteger residue) {
        int symbol = 1;
        BigInteger top = residue;
        BigInteger bottom = value;
        while (top.signum() != 0) {
            int twos = top.getLowestSetBit();
            BigInteger odd = top.shiftRight(twos);
            boolean flipsForTwos = twos % 2 == 1 && bottom.testBit(1) != bottom.testBit(2);
            boolean flipsForSwap = odd.testBit(1) && bottom.testBit(1);
            symbol = flipsForTwos == flipsForSwap ? symbol : -symbol;
            top = bottom.mod(odd);
            bottom = odd;
        }
        return bottom.equals(BigInteger.ONE) ? symbol : 0;
    }
}
