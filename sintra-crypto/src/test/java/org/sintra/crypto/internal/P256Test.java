package org.sintra.crypto.internal;

import static com.google.common.primitives.Bytes.concat;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class P256Test {
    @Test
    void onlyCompressedPointsOnTheCurveDecode() {
        byte[] generator = P256.encodePoint(P256.GENERATOR);

        assertThat(P256.decodePoint(generator, 0)).contains(P256.GENERATOR);
        for (int prefix : List.of(0, 1, 4, 6, 7, 255)) {
            assertThat(P256.decodePoint(Fixtures.with(generator, 0, prefix), 0)).isEmpty();
        }
        assertThat(P256.decodePoint(compressed(BigInteger.ONE), 0)).isEmpty();
    }

    @Test
    void aCoordinateMustBeReduced() {
        BigInteger prime = P256.GENERATOR.getCurve().getField().getCharacteristic();

        assertThat(P256.decodePoint(compressed(BigInteger.ZERO), 0)).isPresent();
        assertThat(P256.decodePoint(compressed(prime), 0)).isEmpty();
    }

    @Test
    void aScalarMustBeReduced() {
        BigInteger largest = P256.ORDER.subtract(BigInteger.ONE);

        assertThat(P256.decodeScalar(P256.encodeScalar(largest), 0)).contains(largest);
        assertThat(P256.decodeScalar(P256.encodeScalar(P256.ORDER), 0)).isEmpty();
    }

    private static byte[] compressed(BigInteger x) {
        return concat(new byte[] {2}, P256.encodeScalar(x));
    }
}
