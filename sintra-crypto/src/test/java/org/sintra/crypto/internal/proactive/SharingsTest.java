package org.sintra.crypto.internal.proactive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.crypto.internal.Fixtures.seeded;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.crypto.CipherKey;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.SecretShare;
import org.sintra.crypto.internal.Threshold;
import org.sintra.crypto.internal.rsa.RsaSample;
import org.sintra.crypto.internal.rsa.SecretValue;
import org.sintra.crypto.internal.rsa.Shares;
import org.sintra.crypto.internal.rsa.Sharing;

class SharingsTest {
    private static final byte[] MESSAGE = {1, 2, 3};
    private static final byte[] LABEL = {4};
    private static final Sharing KEY = RsaSample.small(1, 1);
    private static final RsaDomain RSA = new RsaDomain(
            KEY.publicValues().modulus(),
            KEY.publicValues().u(),
            KEY.publicValues().v());

    private final Random random = new Random(1);

    /** One epoch of one key. */
    private record Held(Commitment commitment, List<Holding> holdings) {
        Layout layout() {
            return commitment.layout();
        }
    }

    static Stream<Domain> domains() {
        return Stream.of(CurveDomain.INSTANCE, RSA);
    }

    @Test
    void anRsaKeySignsAlikeAfterRefreshesAndChanges() {
        Held first = first(RSA, 4, 2);
        Held changed = handOver(refresh(refresh(first)), 7, 5);
        Held last = refresh(handOver(changed, 5, 2));

        byte[] signature = sign(first, Map.of(0, first, 3, first));

        assertThat(RSA.modulus().verify(MESSAGE, signature)).isTrue();
        assertThat(sign(changed, Map.of(0, changed, 1, changed, 3, changed, 5, changed, 6, changed)))
                .isEqualTo(signature);
        assertThat(sign(last, Map.of(2, last, 4, last))).isEqualTo(signature);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tSharesOfOneEpochAndTOfTheNextDoNotSign(boolean isChange) {
        Held old = first(RSA, 7, 3);
        Held next = isChange ? handOver(old, 7, 3) : refresh(old);

        for (Held under : List.of(old, next)) {
            for (Map<Integer, Held> stolen : mixtures(old, next)) {
                assertThat(RSA.modulus().verify(MESSAGE, sign(under, stolen))).isFalse();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tSharesOfOneEpochAndTOfTheNextDoNotGiveTheCiphersKey(boolean isChange) {
        Held old = first(CurveDomain.INSTANCE, 7, 3);
        Held next = isChange ? handOver(old, 7, 3) : refresh(old);

        assertThat(interpolate(Map.of(0, next, 2, next, 5, next))).isEqualTo(BigInteger.TEN);
        assertThat(mixtures(old, next)).noneMatch(stolen -> interpolate(stolen).equals(BigInteger.TEN));
        assertThat(interpolate(Map.of(0, old, 1, old, 2, next, 3, next))).isNotEqualTo(BigInteger.TEN);
    }

    @Test
    void aCiphertextOutlivesItsSharing() throws InvalidKeyException {
        Held old = first(CurveDomain.INSTANCE, 4, 2);
        Held next = refresh(handOver(old, 7, 3));
        org.sintra.crypto.Ciphertext made = cipherOf(old).encrypt(LABEL, MESSAGE, seeded(1));

        ThresholdCipher cipher = cipherOf(next);
        ThresholdCipher.Header header =
                cipher.verifyCiphertext(LABEL, made.header(), made.body()).orElseThrow();
        List<ThresholdCipher.Share> shares = new ArrayList<>();
        for (int party : List.of(1, 4, 6)) {
            byte[] key = new SecretShare(party, next.holdings().get(party).share()).encode(Format.CIPHER_KEY);
            shares.add(cipher.release(CipherKey.decode(key), header));
        }

        assertThat(cipher.combine(header, shares).decrypt(made.body())).contains(MESSAGE);
    }

    @ParameterizedTest
    @MethodSource("domains")
    void aPartyRecoversItsColumnFromTPlusOnePeersAndItsRowFromK(Domain domain) {
        Held held = refresh(handOver(first(domain, 4, 3), 7, 5));
        Layout layout = held.layout();
        Map<Integer, BigInteger> ofColumn =
                Maps.toMap(List.of(0, 5, 6), peer -> held.holdings().get(peer).forColumnOf(layout, 3));
        Map<Integer, BigInteger> ofRow = Maps.toMap(
                List.of(0, 1, 2, 4, 6), peer -> held.holdings().get(peer).forRowOf(layout, 3));

        assertThat(ofColumn)
                .allSatisfy((peer, value) ->
                        assertThat(held.commitment().isCrossing(3, peer, value)).isTrue());
        assertThat(ofRow)
                .allSatisfy((peer, value) ->
                        assertThat(held.commitment().isCrossing(peer, 3, value)).isTrue());
        assertThat(held.commitment().isCrossing(3, 0, ofColumn.get(0).add(BigInteger.ONE)))
                .isFalse();
        assertThat(Holding.recover(layout, ofRow, ofColumn))
                .isEqualTo(held.holdings().get(3));
        assertThat(Holding.recover(layout, Map.of(), ofColumn))
                .isEqualTo(new Holding(List.of(), held.holdings().get(3).column()));
    }

    @ParameterizedTest
    @MethodSource("domains")
    void everyWrongValueOfAHoldingIsNoticed(Domain domain) {
        Held held = first(domain, 4, 3);
        Holding right = held.holdings().get(1);

        assertThat(held.commitment().isDealt(1, right)).isTrue();
        assertThat(held.commitment().isDealt(2, right)).isFalse();
        assertThat(held.commitment().isDealt(1, new Holding(List.of(), right.column())))
                .isFalse();
        assertThat(offByOne(right.row()))
                .noneMatch(row -> held.commitment().isDealt(1, new Holding(row, right.column())));
        assertThat(offByOne(right.column()))
                .noneMatch(column -> held.commitment().isDealt(1, new Holding(right.row(), column)));
    }

    @ParameterizedTest
    @MethodSource("domains")
    void aDealerMustShareZeroOrItsOwnShare(Domain domain) {
        Held held = first(domain, 4, 2);
        Layout next = held.layout().handedTo(new Threshold(5, 2), 1);
        Commitment ofShare = deal(next, held.holdings().get(2).share()).commitment();

        assertThat(ofShare.sharesShareOf(held.commitment(), 2)).isTrue();
        assertThat(ofShare.sharesShareOf(held.commitment(), 1)).isFalse();
        assertThat(ofShare.sharesZero()).isFalse();
        assertThat(deal(next, BigInteger.ZERO).commitment().sharesZero()).isTrue();
    }

    @Test
    void aDealerCannotLengthenTheShares() {
        Layout layout = first(RSA, 4, 2).layout();
        Held bloated = deal(
                new Layout(RSA, layout.threshold(), 1, layout.scale(), layout.dealtBits() + 8, 0), BigInteger.ZERO);

        assertThat(new Commitment(layout, bloated.commitment().elements())
                        .isDealt(0, bloated.holdings().get(0)))
                .isFalse();
    }

    @Test
    void aDealerThatNegatesItsCommitmentsSpoilsNoProof() {
        Held held = first(RSA, 4, 2);
        Domain.Element minusOne = RSA.decode(
                        RSA.modulus().encode(RSA.modulus().value().subtract(BigInteger.ONE)))
                .orElseThrow();
        Commitment negated = new Commitment(
                held.layout(),
                held.commitment().elements().stream()
                        .map(line -> line.stream().map(minusOne::times).toList())
                        .toList());
        Shares shares = new Shares(RSA.publicValues(negated));

        for (byte message = 0; message < 8; message++) {
            byte[] share =
                    shares.sign(new SecretValue(512, 1, held.holdings().get(1).share()), new byte[] {message});
            assertThat(shares.verify(1, new byte[] {message}, share)).isTrue();
        }
    }

    @Test
    void anRsaKeySignsAfterALargeGroupHasShrunk() {
        Held large = first(RSA, 31, 11);
        Held small = handOver(large, 4, 2);

        assertThat(small.holdings())
                .allMatch(
                        holding -> holding.share().bitLength() <= small.layout().valueBits());
        assertThat(RSA.modulus().verify(MESSAGE, sign(small, Map.of(0, small, 3, small))))
                .isTrue();
    }

    /** A faulty dealer that has seen the other dealings can bring that about for itself. */
    @Test
    void aPartyWhoseShareIsZeroSpoilsOnlyItsOwnShares() throws InvalidKeyException {
        Held old = first(CurveDomain.INSTANCE, 4, 2);
        Held zero = deal(old.layout(), BigInteger.ZERO);
        BigInteger weight = CurveDomain.INSTANCE.divide(
                old.holdings().get(0).share().negate(), zero.holdings().get(0).share());
        Held next = sum(List.of(old, zero), List.of(BigInteger.ONE, weight));
        org.sintra.crypto.Ciphertext made = cipherOf(old).encrypt(LABEL, MESSAGE, seeded(1));

        ThresholdCipher cipher = cipherOf(next);
        ThresholdCipher.Header header =
                cipher.verifyCiphertext(LABEL, made.header(), made.body()).orElseThrow();
        byte[] share = cipher.release(
                        CipherKey.decode(
                                new SecretShare(1, next.holdings().get(1).share()).encode(Format.CIPHER_KEY)),
                        header)
                .encode();

        assertThat(next.holdings().get(0).share()).isZero();
        assertThat(cipher.verifyShare(1, List.of(header), share)).isPresent();
        share[1] = 0;
        assertThat(cipher.verifyShare(0, List.of(header), share)).isEmpty();
    }

    @Test
    void aHundredRefreshesAddUnderTenBitsToAShare() {
        Held held = first(RSA, 4, 2);
        for (int i = 0; i < 100; i++) {
            held = refresh(held);
        }

        assertThat(held.holdings())
                .allMatch(holding ->
                        holding.share().bitLength() < first(RSA, 4, 2).layout().dealtBits() + 10);
    }

    /** Every way to take three shares from two of one epoch and two of the next. */
    private static List<Map<Integer, Held>> mixtures(Held old, Held next) {
        return List.of(
                Map.of(0, old, 1, old, 2, next),
                Map.of(0, old, 1, old, 3, next),
                Map.of(0, old, 2, next, 3, next),
                Map.of(1, old, 2, next, 3, next));
    }

    private static BigInteger interpolate(Map<Integer, Held> sources) {
        return Lagrange.valueAt(
                CurveDomain.INSTANCE,
                sources.entrySet().stream()
                        .collect(Collectors.toMap(
                                each -> each.getKey() + 1,
                                each -> each.getValue()
                                        .holdings()
                                        .get(each.getKey())
                                        .share())),
                0);
    }

    private static byte[] sign(Held under, Map<Integer, Held> sources) {
        Shares scheme = new Shares(RSA.publicValues(under.commitment()));
        List<byte[]> shares = new ArrayList<>();
        sources.forEach((party, held) -> {
            Shares own = new Shares(RSA.publicValues(held.commitment()));
            byte[] share = own.sign(
                    new SecretValue(512, party, held.holdings().get(party).share()), MESSAGE);
            assertThat(scheme.verify(party, MESSAGE, share)).isEqualTo(held.equals(under));
            // Only the proof's length differs between terms, and assembling reads no proof.
            shares.add(Arrays.copyOf(share, scheme.sign(new SecretValue(512, party, BigInteger.ONE), MESSAGE).length));
        });
        return scheme.assemble(MESSAGE, shares);
    }

    private static ThresholdCipher cipherOf(Held held) throws InvalidKeyException {
        return ThresholdCipher.decode(CurveDomain.publicKey(held.commitment(), Format.CIPHER_PUBLIC_KEY));
    }

    private static List<List<BigInteger>> offByOne(List<BigInteger> line) {
        return IntStream.range(0, line.size())
                .<List<BigInteger>>mapToObj(place -> {
                    List<BigInteger> changed = new ArrayList<>(line);
                    changed.set(place, line.get(place).add(BigInteger.ONE));
                    return changed;
                })
                .toList();
    }

    private Held first(Domain domain, int parties, int needed) {
        return deal(
                Layout.first(domain, new Threshold(parties, needed), (parties - 1) / 3),
                domain.hasKnownOrder() ? BigInteger.TEN : KEY.secret(0).exponent());
    }

    private Held refresh(Held held) {
        return sum(
                List.of(held, deal(held.layout(), BigInteger.ZERO), deal(held.layout(), BigInteger.ZERO)),
                Collections.nCopies(3, BigInteger.ONE));
    }

    private Held handOver(Held held, int parties, int needed) {
        Layout next = held.layout().handedTo(new Threshold(parties, needed), (parties - 1) / 3);
        List<Integer> dealers = IntStream.range(
                        held.layout().parties() - held.layout().rowSize(),
                        held.layout().parties())
                .boxed()
                .toList();
        return sum(
                dealers.stream()
                        .map(dealer -> deal(next, held.holdings().get(dealer).share()))
                        .toList(),
                held.commitment().weightsOf(dealers));
    }

    private Held deal(Layout layout, BigInteger secret) {
        Polynomial polynomial = new Polynomial(layout, secret, Longs.toByteArray(random.nextLong()));
        return new Held(
                polynomial.commit(),
                IntStream.range(0, layout.parties())
                        .mapToObj(polynomial::holdingOf)
                        .toList());
    }

    private static Held sum(List<Held> terms, List<BigInteger> weights) {
        Layout layout = terms.get(0).layout();
        return new Held(
                Commitment.sum(Lists.transform(terms, Held::commitment), weights),
                IntStream.range(0, layout.parties())
                        .mapToObj(party -> Holding.sum(
                                layout,
                                Lists.transform(terms, term -> term.holdings().get(party)),
                                weights))
                        .toList());
    }
}
