package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.hash2curve.HashToCurveProfile;
import org.bouncycastle.crypto.hash2curve.HashToEllipticCurve;
import org.bouncycastle.crypto.hash2curve.OPRFHashToScalar;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.WNafUtil;
import org.bouncycastle.util.BigIntegers;

/**
 * The group P-256 as RFC 9497 uses it. Its order is prime, so every point on the curve is in the group. Each point and
 * each scalar has one encoding, and the point at infinity has none.
 */
public final class P256 {
    private static final X9ECParameters PARAMETERS = CustomNamedCurves.getByName("secp256r1");
    private static final OPRFHashToScalar TO_SCALAR =
            new OPRFHashToScalar(PARAMETERS.getCurve(), new SHA256Digest(), Hashes.SECURITY_BITS);

    public static final ECPoint GENERATOR = PARAMETERS.getG();
    public static final BigInteger ORDER = PARAMETERS.getN();
    public static final int POINT_BYTES = 33;
    public static final int SCALAR_BYTES = 32;

    private P256() {}

    /** RFC 9380's suite {@code P256_XMD:SHA-256_SSWU_RO_} under one domain tag. The function is thread-safe. */
    public static Function<byte[], ECPoint> hashToPoint(String domain) {
        HashToEllipticCurve suite = HashToEllipticCurve.getInstance(HashToCurveProfile.P256_XMD_SHA_256, domain);
        return message ->
                PARAMETERS.getCurve().importPoint(suite.hashToCurve(message)).normalize();
    }

    public static BigInteger hashToScalar(byte[] message, byte[] domain) {
        return TO_SCALAR.process(message, domain);
    }

    /** A uniform scalar other than zero. */
    public static BigInteger randomScalar(SecureRandom random) {
        return BigIntegers.createRandomInRange(BigInteger.ONE, ORDER.subtract(BigInteger.ONE), random);
    }

    /** Multiplies in a sequence of steps that does not depend on the scalar. */
    public static ECPoint multiplySecret(ECPoint point, BigInteger secret) {
        return ECAlgorithms.multiplySecret(point, secret).normalize();
    }

    /** Marks a point that will be in many weighted sums, so that it keeps a large table as the generator does. */
    public static ECPoint withTable(ECPoint point) {
        WNafUtil.configureBasepoint(point);
        return point;
    }

    /** The sum of the points, each times its public weight. */
    public static ECPoint weightedSum(List<ECPoint> points, List<BigInteger> weights) {
        return ECAlgorithms.sumOfMultiplies(points.toArray(ECPoint[]::new), weights.toArray(BigInteger[]::new))
                .normalize();
    }

    public static byte[] encodePoint(ECPoint point) {
        checkArgument(!point.isInfinity(), "the point at infinity has no encoding");
        return point.getEncoded(true);
    }

    /** The point at that offset, unless the bytes there are no compressed point on the curve. */
    public static Optional<ECPoint> decodePoint(byte[] bytes, int offset) {
        try {
            byte[] encoded = Arrays.copyOfRange(bytes, offset, offset + POINT_BYTES);
            return Optional.of(PARAMETERS.getCurve().decodePoint(encoded));
        } catch (IllegalArgumentException notAPoint) {
            return Optional.empty();
        }
    }

    public static byte[] encodeScalar(BigInteger scalar) {
        return BigIntegers.asUnsignedByteArray(SCALAR_BYTES, scalar);
    }

    /** The scalar at that offset, unless it is not below the order. */
    public static Optional<BigInteger> decodeScalar(byte[] bytes, int offset) {
        return Optional.of(new BigInteger(1, bytes, offset, SCALAR_BYTES)).filter(value -> value.compareTo(ORDER) < 0);
    }
}
