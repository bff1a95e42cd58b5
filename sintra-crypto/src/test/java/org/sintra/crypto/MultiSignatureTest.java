package org.sintra.crypto;

import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.crypto.internal.Fixtures;

class MultiSignatureTest {
    private static final byte[] MESSAGE = "buy 10".getBytes(UTF_8);

    private final List<SigningKey> keys = keys(5);
    private final MultiSignature scheme = scheme(keys, 3);
    private final List<byte[]> shares = shares(scheme, keys);
    private final byte[] certificate = scheme.assemble(MESSAGE, shares);

    @Test
    void anyKPartiesMakeACertificateInWhateverOrder() {
        for (Set<byte[]> some : Sets.combinations(ImmutableSet.copyOf(shares), 3)) {
            byte[] assembled = scheme.assemble(MESSAGE, some);

            assertThat(scheme.verify(MESSAGE, assembled)).isTrue();
            assertThat(scheme.assemble(MESSAGE, ImmutableList.copyOf(some).reverse()))
                    .isEqualTo(assembled);
        }
    }

    @Test
    void sharesBeyondKAreLeftOut() {
        assertThat(scheme.assemble(MESSAGE, Lists.reverse(shares)))
                .isEqualTo(scheme.assemble(MESSAGE, shares.subList(0, 3)));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "8, 8", "9, 1", "255, 2"})
    void theLastPartiesCanSignAtEverySize(int parties, int threshold) {
        List<SigningKey> many = keys(parties);
        MultiSignature sized = scheme(many, threshold);
        List<byte[]> last = shares(sized, many.subList(parties - threshold, parties));

        assertThat(sized.verifyShare(parties - 1, MESSAGE, last.get(threshold - 1)))
                .isTrue();
        assertThat(sized.verify(MESSAGE, sized.assemble(MESSAGE, last))).isTrue();
    }

    @Test
    void aShareHoldsForItsPartyAlone() {
        assertThat(IntStream.range(-1, 300).filter(party -> scheme.verifyShare(party, MESSAGE, shares.get(2))))
                .containsExactly(2);
        assertThat(scheme.verifyShare(3, MESSAGE, Fixtures.with(shares.get(2), 1, 3)))
                .isFalse();
        assertThat(scheme.verifyShare(5, MESSAGE, Fixtures.with(shares.get(2), 1, 5)))
                .isFalse();
    }

    @Test
    void spoiledSharesAndCertificatesAreRefused() {
        assertThat(Fixtures.spoiled(shares.get(0))).noneMatch(share -> scheme.verifyShare(0, MESSAGE, share));
        assertThat(Fixtures.spoiled(certificate)).noneMatch(other -> scheme.verify(MESSAGE, other));
    }

    @Test
    void nothingHoldsForAnotherMessage() {
        assertThat(Fixtures.spoiled(MESSAGE))
                .noneMatch(other -> scheme.verifyShare(0, other, shares.get(0)))
                .noneMatch(other -> scheme.verify(other, certificate));
    }

    @Test
    void aShareHoldsInNoOtherSchemeWithTheSameKey() {
        assertThat(scheme(keys, 2).verifyShare(0, MESSAGE, shares.get(0))).isFalse();
        assertThat(scheme(keys.subList(0, 4), 3).verifyShare(0, MESSAGE, shares.get(0)))
                .isFalse();
    }

    @Test
    void sharesAndPlainSignaturesCannotStandInForEachOther() {
        byte[] share = shares.get(0);
        byte[] dressedUp = concat(Arrays.copyOf(share, 2), keys.get(0).sign(MESSAGE));

        assertThat(scheme.verifyShare(0, MESSAGE, dressedUp)).isFalse();
        assertThat(keys.get(0).verifyingKey().verify(MESSAGE, Arrays.copyOfRange(share, 2, share.length)))
                .isFalse();
    }

    @Test
    void aCertificateNamesExactlyItsSigners() {
        assertThat(IntStream.range(0, 256).filter(bits -> scheme.verify(MESSAGE, Fixtures.with(certificate, 1, bits))))
                .containsExactly(0b111);
    }

    @Test
    void oneBadShareSpoilsTheCertificate() {
        byte[] relabelled = Fixtures.with(shares.get(1), 1, 2);

        assertThat(scheme.verify(MESSAGE, scheme.assemble(MESSAGE, List.of(shares.get(0), shares.get(1), relabelled))))
                .isFalse();
    }

    @Test
    void assemblingNeedsKWellFormedSharesOfDifferentParties() {
        assertRefused("3 shares are needed, not 2", shares.get(0), shares.get(1));
        assertRefused("two shares name party 1", shares.get(0), shares.get(1), shares.get(1));
        assertRefused("a share is malformed", shares.get(0), shares.get(1), new byte[0]);
        assertRefused("party 5, who does not exist", shares.get(0), shares.get(1), Fixtures.with(shares.get(2), 1, 5));
    }

    @Test
    void aSchemeNeedsDifferentKeysAndAThresholdWithinReach() {
        assertThatThrownBy(() -> scheme(List.of(keys.get(0), keys.get(0)), 2)).hasMessageContaining("same key");
        assertThatThrownBy(() -> scheme(keys, 0)).hasMessageContaining("1 to 5, not 0");
        assertThatThrownBy(() -> scheme(keys, 6)).hasMessageContaining("1 to 5, not 6");
        assertThatThrownBy(() -> scheme(keys(256), 1)).hasMessageContaining("1 to 255 parties");
    }

    @Test
    void aStrangerGetsNoSigner() {
        assertThatThrownBy(() -> scheme.signer(SigningKey.generate(Fixtures.seeded(2))))
                .hasMessageContaining("belongs to no party");
    }

    private void assertRefused(String reason, byte[]... given) {
        assertThatThrownBy(() -> scheme.assemble(MESSAGE, List.of(given)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }

    private static List<SigningKey> keys(int parties) {
        SecureRandom random = Fixtures.seeded(1);
        return Stream.generate(() -> SigningKey.generate(random)).limit(parties).toList();
    }

    private static MultiSignature scheme(List<SigningKey> keys, int threshold) {
        return new MultiSignature(keys.stream().map(SigningKey::verifyingKey).toList(), threshold);
    }

    private static List<byte[]> shares(MultiSignature scheme, List<SigningKey> signers) {
        return signers.stream().map(key -> scheme.signer(key).sign(MESSAGE)).toList();
    }
}
