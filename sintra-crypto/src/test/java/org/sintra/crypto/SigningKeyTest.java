package org.sintra.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.InvalidKeyException;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.crypto.internal.Fixtures;

class SigningKeyTest {
    private static final byte[] MESSAGE = "buy 10".getBytes(UTF_8);

    private final SigningKey key = SigningKey.generate(Fixtures.seeded(1));

    @Test
    void aSignatureHoldsForItsKeyAndMessageAlone() {
        byte[] signature = key.sign(MESSAGE);
        VerifyingKey stranger = SigningKey.generate(Fixtures.seeded(2)).verifyingKey();

        assertThat(key.verifyingKey().verify(MESSAGE, signature)).isTrue();
        assertThat(stranger.verify(MESSAGE, signature)).isFalse();
        assertThat(Fixtures.spoiled(MESSAGE))
                .noneMatch(other -> key.verifyingKey().verify(other, signature));
        assertThat(Fixtures.spoiled(signature))
                .noneMatch(other -> key.verifyingKey().verify(MESSAGE, other));
    }

    @Test
    void keysSurviveEncodingAndShareNoArrayWithTheCaller() throws InvalidKeyException {
        byte[] encoded = key.encode();
        SigningKey decoded = SigningKey.decode(encoded);
        Arrays.fill(encoded, (byte) 0);
        Arrays.fill(key.verifyingKey().encode(), (byte) 0);

        assertThat(decoded.sign(MESSAGE)).isEqualTo(key.sign(MESSAGE));
        assertThat(VerifyingKey.decode(key.verifyingKey().encode())).isEqualTo(decoded.verifyingKey());
    }

    @ParameterizedTest
    @CsvSource({
        "the neutral point, 0100000000000000000000000000000000000000000000000000000000000000",
        "order two, ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        "order four, 0000000000000000000000000000000000000000000000000000000000000000",
        "the base point plus that of order two, 9599999999999999999999999999999999999999999999999999999999999999",
        "off the curve, 0200000000000000000000000000000000000000000000000000000000000000",
        "not reduced, f0ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"
    })
    void aVerifyingKeyMustHavePrimeOrder(String flaw, String hex) {
        assertThatThrownBy(() -> VerifyingKey.decode(HexFormat.of().parseHex(hex)), flaw)
                .isInstanceOf(InvalidKeyException.class)
                .hasMessageContaining("prime order");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 31, 33})
    void aKeyHas32Bytes(int size) {
        assertThatThrownBy(() -> SigningKey.decode(Arrays.copyOf(key.encode(), size)))
                .isInstanceOf(InvalidKeyException.class);
        assertThatThrownBy(() ->
                        VerifyingKey.decode(Arrays.copyOf(key.verifyingKey().encode(), size)))
                .isInstanceOf(InvalidKeyException.class);
    }

    @Test
    void aSigningKeyShowsOnlyItsPublicSide() {
        assertThat(key).hasToString("SigningKey[for " + key.verifyingKey() + "]");
    }
}
