package org.sintra.crypto;

import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.InvalidKeyException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.crypto.ThresholdCipher.Dealing;
import org.sintra.crypto.ThresholdCipher.Header;
import org.sintra.crypto.ThresholdCipher.Share;
import org.sintra.crypto.internal.Capsule;
import org.sintra.crypto.internal.DecryptionShare;
import org.sintra.crypto.internal.Fixtures;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Hashes;
import org.sintra.crypto.internal.P256;
import org.sintra.crypto.internal.Shamir;
import org.sintra.crypto.internal.SharedKey;

class ThresholdCipherTest {
    private static final byte[] LABEL = "auction 1".getBytes(UTF_8);
    private static final byte[] BID = "I bid 10".getBytes(UTF_8);

    private final SecureRandom random = Fixtures.seeded(1);
    private final Dealing dealing = ThresholdCipher.deal(4, 2, random);
    private final Dealing foreign = ThresholdCipher.deal(4, 2, random);
    private final ThresholdCipher cipher = dealing.cipher();
    private final Ciphertext ciphertext = cipher.encrypt(LABEL, BID, random);
    private final Header header = verified(cipher, ciphertext);
    private final Header other = verified(cipher, cipher.encrypt(LABEL, BID, random));

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 1", "2, 2", "4, 2", "7, 3", "255, 255"})
    void anyKSharesDecrypt(int parties, int threshold) {
        Dealing sized = ThresholdCipher.deal(parties, threshold, random);
        Ciphertext sealed = sized.cipher().encrypt(LABEL, BID, random);
        Header checked = verified(sized.cipher(), sealed);
        ImmutableSet<Share> all = sized.keys().stream()
                .map(key -> sized.cipher().release(key, checked))
                .map(share -> sized.cipher()
                        .verifyShare(share.party(), checked, share.encode())
                        .orElseThrow())
                .collect(ImmutableSet.toImmutableSet());

        assertThat(Sets.combinations(all, threshold))
                .allSatisfy(
                        some -> assertThat(sized.cipher().combine(checked, some).decrypt(sealed.body()))
                                .contains(BID));
    }

    @Test
    void fewerThanKSharesInterpolateToAKeyThatOpensNothing() {
        Capsule capsule =
                Capsule.verify(ciphertext.header(), context(ciphertext.body())).orElseThrow();
        List<ECPoint> images = IntStream.range(0, 2)
                .mapToObj(party ->
                        P256.decodePoint(release(party, header).encode(), 2).orElseThrow())
                .toList();
        Function<Map<Integer, ECPoint>, Optional<byte[]>> attempt =
                points -> new BodyKey(capsule.open(Shamir.interpolate(points)), ciphertext.bodyDigest())
                        .decrypt(ciphertext.body());

        assertThat(attempt.apply(Map.of(0, images.get(0)))).isEmpty();
        assertThat(attempt.apply(Map.of(0, images.get(0), 1, images.get(1)))).contains(BID);
    }

    @Test
    void equalPlaintextsGetUnrelatedCiphertexts() {
        assertThat(other.bodyDigest()).isNotEqualTo(header.bodyDigest());
        assertThat(other.encode())
                .isNotEqualTo(header.encode())
                .hasSize(ThresholdCipher.HEADER_BYTES)
                .hasSize(163);
    }

    @Test
    void aChangedHeaderIsRefused() {
        assertThat(Fixtures.spoiled(ciphertext.header()))
                .allSatisfy(bytes -> assertThat(cipher.verifyHeader(LABEL, bytes, ciphertext.bodyDigest()))
                        .isEmpty());
    }

    @Test
    void aHeaderHoldsOnlyUnderItsLabelBodyAndCipher() {
        byte[] bytes = ciphertext.header();

        assertThat(Fixtures.spoiled(LABEL))
                .allSatisfy(label -> assertThat(cipher.verifyCiphertext(label, bytes, ciphertext.body()))
                        .isEmpty());
        assertThat(Fixtures.spoiled(ciphertext.body()))
                .allSatisfy(body ->
                        assertThat(cipher.verifyCiphertext(LABEL, bytes, body)).isEmpty());
        assertThat(cipher.verifyHeader(LABEL, bytes, other.bodyDigest())).isEmpty();
        assertThat(cipher.verifyHeader(LABEL, bytes, new byte[0])).isEmpty();
        assertThat(foreign.cipher().verifyCiphertext(LABEL, bytes, ciphertext.body()))
                .isEmpty();
    }

    @Test
    void aHeaderWhoseProofLandsAtInfinityIsRefused() {
        byte[] generator = P256.encodePoint(P256.GENERATOR);
        byte[] one = P256.encodeScalar(BigInteger.ONE);
        byte[] bytes = concat(Arrays.copyOf(ciphertext.header(), 33), generator, generator, one, one);

        assertThat(cipher.verifyCiphertext(LABEL, bytes, ciphertext.body())).isEmpty();
    }

    @Test
    void aDishonestSendersJunkGivesEveryoneTheSameKeyAndNoPlaintext() {
        ECPoint publicKey = P256.decodePoint(cipher.encode(), 3).orElseThrow();
        byte[] junk = ciphertext.body();
        byte[] bytes =
                Capsule.seal(publicKey, new byte[32], context(junk), random).encode();
        Header checked = cipher.verifyCiphertext(LABEL, bytes, junk).orElseThrow();
        ImmutableSet<Share> all =
                IntStream.range(0, 4).mapToObj(party -> release(party, checked)).collect(ImmutableSet.toImmutableSet());

        assertThat(Sets.combinations(all, 2)).allSatisfy(some -> {
            BodyKey key = cipher.combine(checked, some);
            assertThat(key.encode()).isEqualTo(new BodyKey(new byte[32], Hashes.sha256(junk)).encode());
            assertThat(key.decrypt(junk)).isEmpty();
        });
    }

    @Test
    void aShareHoldsOnlyForItsPartyAndItsListInOrder() {
        List<Header> list = List.of(header, other);
        byte[] share = release(1, header, other).encode();

        assertThat(share)
                .hasSize(ThresholdCipher.shareBytes(2))
                .isEqualTo(release(1, header, other).encode());
        assertThat(cipher.verifyShare(1, list, share)).isPresent();
        assertThat(List.of(-1, 0, 2, 4, 257))
                .allSatisfy(party ->
                        assertThat(cipher.verifyShare(party, list, share)).isEmpty());
        assertThat(cipher.verifyShare(2, list, Fixtures.with(share, 1, 2))).isEmpty();
        assertThat(cipher.verifyShare(4, list, Fixtures.with(share, 1, 4))).isEmpty();
        assertThat(List.of(
                        List.of(other, header),
                        List.of(header),
                        List.of(header, header),
                        List.of(header, other, other)))
                .allSatisfy(
                        wrong -> assertThat(cipher.verifyShare(1, wrong, share)).isEmpty());
        assertThat(Fixtures.spoiled(share))
                .allSatisfy(
                        bytes -> assertThat(cipher.verifyShare(1, list, bytes)).isEmpty());
    }

    @Test
    void aShareThatIsSoundlyProvenForAnotherKeyIsRefused() throws Exception {
        Capsule capsule =
                Capsule.verify(ciphertext.header(), context(ciphertext.body())).orElseThrow();
        SharedKey publicKey =
                SharedKey.decode(Format.CIPHER_PUBLIC_KEY, foreign.cipher().encode());
        byte[] share = DecryptionShare.release(publicKey, foreign.keys().get(1).share(), List.of(capsule))
                .encode();

        assertThat(DecryptionShare.verify(publicKey, 1, List.of(capsule), share))
                .isPresent();
        assertThat(cipher.verifyShare(1, header, share)).isEmpty();
    }

    @Test
    void sharesOfDifferentListsCombine() {
        List<Share> shares = List.of(release(3, other, header, header), release(0, header));

        assertThat(cipher.combine(header, shares).decrypt(ciphertext.body())).contains(BID);
    }

    @Test
    void tooFewRepeatedAndForeignSharesAreRefused() {
        Header foreignHeader = verified(foreign.cipher(), foreign.cipher().encrypt(LABEL, BID, random));
        Share foreignShare = foreign.cipher().release(foreign.keys().get(1), foreignHeader);
        Share first = release(0, header);

        assertRefused(() -> cipher.combine(header, List.of()), "2 shares are needed, not 0");
        assertRefused(() -> cipher.combine(header, List.of(first)), "2 shares are needed, not 1");
        assertRefused(
                () -> cipher.combine(header, List.of(first, release(0, other, header))), "two shares name party 0");
        assertRefused(
                () -> cipher.combine(header, List.of(first, release(1, other))),
                "the share of party 1 is for other ciphertexts");
        assertRefused(
                () -> cipher.combine(header, List.of(first, foreignShare)),
                "the share of party 1 is for other ciphertexts");
        assertRefused(() -> cipher.combine(foreignHeader, List.of(foreignShare)), "a header belongs to another cipher");
        assertRefused(() -> release(0, header, foreignHeader), "a header belongs to another cipher");
        assertRefused(() -> cipher.release(foreign.keys().get(0), header), "the key belongs to another cipher");
    }

    @Test
    void aShareCoversOneTo16384Headers() {
        List<Header> tooMany = Collections.nCopies(16_385, header);

        assertThat(ThresholdCipher.shareBytes(16_384)).isEqualTo(540_738);
        assertRefused(() -> release(0), "a share covers 1 to 16384 headers, not 0");
        assertRefused(
                () -> cipher.verifyShare(0, tooMany, new byte[0]), "a share covers 1 to 16384 headers, not 16385");
    }

    @Test
    void keysOfOtherKindsAreRefusedAndSecretsStayOutOfText() {
        ThresholdCoin.Dealing coin = ThresholdCoin.deal(4, 2, random);
        BodyKey key = cipher.combine(header, List.of(release(0, header), release(1, header)));

        assertThatThrownBy(() -> ThresholdCipher.decode(coin.coin().encode())).isInstanceOf(InvalidKeyException.class);
        assertThatThrownBy(() -> CipherKey.decode(coin.keys().get(0).encode())).isInstanceOf(InvalidKeyException.class);
        assertThatThrownBy(() -> BodyKey.decode(dealing.keys().get(0).encode()))
                .isInstanceOf(InvalidKeyException.class);
        assertThat(dealing.keys().get(2)).hasToString("CipherKey[party 2]");
        assertThat(key).hasToString("BodyKey[secret]");
    }

    @Test
    void aStoredCiphertextOpensWithItsStoredKeys() throws Exception {
        ThresholdCipher stored = ThresholdCipher.decode(sample("public.key"));
        Header checked =
                stored.verifyCiphertext(LABEL, sample("header"), sample("body")).orElseThrow();
        Share own = stored.release(CipherKey.decode(sample("party-0.key")), checked);
        Share peers = stored.verifyShare(3, checked, sample("party-3.share")).orElseThrow();

        assertThat(stored.combine(checked, List.of(own, peers)).encode()).isEqualTo(sample("body.key"));
        assertThat(BodyKey.decode(sample("body.key")).decrypt(sample("body")))
                .contains("I bid 10".repeat(2049).getBytes(UTF_8));
    }

    private static byte[] sample(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/cipher/version-1", name));
    }

    private static Header verified(ThresholdCipher cipher, Ciphertext ciphertext) {
        return cipher.verifyCiphertext(LABEL, ciphertext.header(), ciphertext.body())
                .orElseThrow();
    }

    private Share release(int party, Header... headers) {
        return cipher.release(dealing.keys().get(party), List.of(headers));
    }

    private byte[] context(byte[] body) {
        return concat(
                Hashes.sha256(concat(Arrays.copyOf(cipher.encode(), 1), Arrays.copyOfRange(cipher.encode(), 3, 36))),
                Hashes.sha256(LABEL),
                Hashes.sha256(body));
    }

    private static void assertRefused(Runnable call, String message) {
        assertThatThrownBy(call::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage(message);
    }
}
