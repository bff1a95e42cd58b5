package org.sintra.crypto.internal.proactive;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECPoint;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.P256;
import org.sintra.crypto.internal.SharedKey;

/** P-256, for the coin and the cipher. The point at infinity, which commits to zero, is written as zeros. */
public enum CurveDomain implements Domain {
    INSTANCE;

    private record Point(ECPoint point) implements Element {
        @Override
        public Element times(Element other) {
            return new Point(point.add(((Point) other).point));
        }

        @Override
        public Element power(BigInteger exponent) {
            // Most exponents are places, for which a table would not pay.
            return new Point(ECAlgorithms.referenceMultiply(point, exponent));
        }

        @Override
        public boolean matches(Element other) {
            return point.equals(((Point) other).point);
        }

        @Override
        public byte[] encode() {
            return point.isInfinity() ? new byte[P256.POINT_BYTES] : P256.encodePoint(point);
        }
    }

    /** The public key of a sharing in this domain, as the coin or the cipher reads it. */
    public static byte[] publicKey(Commitment sharing, Format format) {
        ImmutableList<ECPoint> points = sharing.ofShares().stream()
                .map(each -> ((Point) each).point().normalize())
                .collect(toImmutableList());
        return new SharedKey(sharing.layout().threshold(), points).encode(format);
    }

    @Override
    public Element commit(BigInteger secret) {
        BigInteger scalar = reduce(secret);
        return scalar.signum() == 0 ? infinity() : new Point(P256.multiplySecret(P256.GENERATOR, scalar));
    }

    @Override
    public int elementBytes() {
        return P256.POINT_BYTES;
    }

    @Override
    public Optional<Element> decode(byte[] encoded) {
        return Arrays.equals(encoded, new byte[P256.POINT_BYTES])
                ? Optional.of(infinity())
                : P256.decodePoint(encoded, 0).map(Point::new);
    }

    @Override
    public int secretBits() {
        return P256.ORDER.bitLength();
    }

    @Override
    public boolean hasKnownOrder() {
        return true;
    }

    @Override
    public BigInteger reduce(BigInteger exponent) {
        return exponent.mod(P256.ORDER);
    }

    @Override
    public BigInteger divide(BigInteger dividend, BigInteger divisor) {
        return reduce(dividend.multiply(divisor.modInverse(P256.ORDER)));
    }

    private static Element infinity() {
        return new Point(P256.GENERATOR.getCurve().getInfinity());
    }
}
