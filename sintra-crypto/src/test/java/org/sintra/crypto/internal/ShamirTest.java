package org.sintra.crypto.internal;

import static com.google.common.primitives.Bytes.concat;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.InvalidKeyException;
import java.util.Map;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;

class ShamirTest {
    @Test
    void itTakesExactlyTheThresholdToFindTheSecret() {
        SharedKey key = new Shamir(new Threshold(7, 3), Fixtures.seeded(1)).publicKey();
        ECPoint secretTimesGenerator =
                P256.decodePoint(key.encode(Format.COIN_PUBLIC_KEY), 3).orElseThrow();

        assertThat(Shamir.interpolate(Map.of(0, key.keyOf(0), 4, key.keyOf(4), 6, key.keyOf(6))))
                .isEqualTo(secretTimesGenerator);
        assertThat(Shamir.interpolate(Map.of(0, key.keyOf(0), 4, key.keyOf(4)))).isNotEqualTo(secretTimesGenerator);
        assertThat(IntStream.range(0, 7).mapToObj(key::keyOf)).doesNotContain(secretTimesGenerator);
    }

    @Test
    void aPartyThatPutsItselfAtInfinityDoesNotSpoilTheKeyForTheOthers() throws InvalidKeyException {
        byte[] encoded = concat(
                new byte[] {Format.COIN_PUBLIC_KEY.tag(), 3, 2},
                P256.encodePoint(P256.GENERATOR),
                P256.encodePoint(P256.GENERATOR.negate()));

        SharedKey key = SharedKey.decode(Format.COIN_PUBLIC_KEY, encoded);

        assertThat(key.keyOf(0).isInfinity()).isTrue();
        assertThat(Shamir.interpolate(Map.of(1, key.keyOf(1), 2, key.keyOf(2)))).isEqualTo(P256.GENERATOR);
    }
}
