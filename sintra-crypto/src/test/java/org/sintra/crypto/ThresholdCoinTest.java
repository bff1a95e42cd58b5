package org.sintra.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.crypto.ThresholdCoin.Dealing;
import org.sintra.crypto.internal.Fixtures;

class ThresholdCoinTest {
    private static final byte[] NAME = "round 1".getBytes(UTF_8);
    private static final byte[] OTHER_NAME = "round 2".getBytes(UTF_8);

    private final Dealing dealing = ThresholdCoin.deal(4, 3, Fixtures.seeded(1));
    private final Dealing foreign = ThresholdCoin.deal(4, 3, Fixtures.seeded(2));
    private final ThresholdCoin coin = dealing.coin();
    private final List<byte[]> shares = release(dealing, NAME);

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 1", "2, 2", "4, 3", "5, 2", "7, 5", "255, 255"})
    void anyKSharesGiveTheSameValue(int parties, int threshold) {
        Dealing sized = ThresholdCoin.deal(parties, threshold, Fixtures.seeded(parties));
        List<byte[]> all = release(sized, NAME);
        byte[] value = sized.coin().assemble(NAME, all, 32);

        assertThat(Sets.combinations(ImmutableSet.copyOf(all), threshold))
                .allSatisfy(some -> assertThat(sized.coin().assembleUnchecked(NAME, some, 32))
                        .isEqualTo(value));
    }

    @Test
    void eachNameAndEachDealingHasItsOwnValue() {
        assertThat(coin.assemble(NAME, shares, 32))
                .isNotEqualTo(coin.assemble(OTHER_NAME, release(dealing, OTHER_NAME), 32))
                .isNotEqualTo(foreign.coin().assemble(NAME, release(foreign, NAME), 32));
    }

    @Test
    void theBitsOfAValueAreBalanced() {
        // 65,280 fair bits have a standard deviation of 128.
        assertThat(new BigInteger(1, coin.assemble(NAME, shares, 8160)).bitCount())
                .isBetween(32_000, 33_280);
    }

    @Test
    void releasingIsDeterministicOnEveryThread() {
        List<byte[]> names = IntStream.range(0, 64).mapToObj(Ints::toByteArray).toList();
        Function<byte[], String> share =
                name -> HexFormat.of().formatHex(coin.release(dealing.keys().get(0), name));

        assertThat(names.parallelStream().map(share).toList())
                .isEqualTo(names.stream().map(share).toList());
    }

    @Test
    void aShareHoldsForItsPartyNameAndCoinAlone() {
        assertThat(IntStream.range(-1, 300).filter(party -> coin.verifyShare(party, NAME, shares.get(2))))
                .containsExactly(2);
        assertThat(coin.verifyShare(4, NAME, Fixtures.with(shares.get(2), 1, 4)))
                .isFalse();
        assertThat(coin.verifyShare(2, OTHER_NAME, shares.get(2))).isFalse();
        assertThat(foreign.coin().verifyShare(2, NAME, shares.get(2))).isFalse();
    }

    @Test
    void aShareCannotBeRelabelledEvenWhereAllKeysAreEqual() {
        Dealing anyOne = ThresholdCoin.deal(2, 1, Fixtures.seeded(3));

        assertThat(anyOne.coin()
                        .verifyShare(
                                1, NAME, Fixtures.with(release(anyOne, NAME).get(0), 1, 1)))
                .isFalse();
    }

    @Test
    void aSpoiledShareIsRefused() {
        assertThat(Fixtures.spoiled(shares.get(0))).noneMatch(share -> coin.verifyShare(0, NAME, share));
    }

    @Test
    void onlyUncheckedAssemblyTakesAShareOnTrust() {
        List<byte[]> mixed = List.of(shares.get(0), release(dealing, OTHER_NAME).get(1), shares.get(2));

        assertThatThrownBy(() -> coin.assemble(NAME, mixed, 32)).hasMessage("the share of party 1 does not verify");
        assertThat(coin.assembleUnchecked(NAME, mixed, 32)).isNotEqualTo(coin.assemble(NAME, shares, 32));
    }

    @Test
    void bothWaysToAssembleNeedKWellFormedSharesOfDifferentParties() {
        assertRefused(shares.subList(0, 2), 32);
        assertRefused(List.of(shares.get(0), shares.get(1), shares.get(1)), 32);
        assertRefused(List.of(shares.get(0), shares.get(1), Arrays.copyOf(shares.get(2), 50)), 32);
        assertRefused(List.of(shares.get(0), shares.get(1), Fixtures.with(shares.get(2), 1, 4)), 32);
        assertRefused(List.of(shares.get(0), shares.get(1), Fixtures.with(shares.get(2), 2, 0)), 32);
    }

    @Test
    void aValueHasTheLengthAskedFor() {
        assertThat(coin.assemble(NAME, shares, 1)).hasSize(1);
        assertThat(coin.assemble(NAME, shares, 8160)).hasSize(8160);
        assertRefused(shares, 0);
        assertRefused(shares, 8161);
    }

    @Test
    void aKeyOfAnotherCoinReleasesNothing() {
        assertThatThrownBy(() -> coin.release(foreign.keys().get(0), NAME)).hasMessageContaining("another coin");
        assertThat(coin.accepts(
                        ThresholdCoin.deal(5, 3, Fixtures.seeded(1)).keys().get(4)))
                .isFalse();
    }

    @Test
    void keysSurviveEncoding() throws InvalidKeyException {
        ThresholdCoin decoded = ThresholdCoin.decode(coin.encode());

        assertThat(decoded.release(CoinKey.decode(dealing.keys().get(3).encode()), NAME))
                .isEqualTo(shares.get(3));
        assertThat(decoded.assemble(NAME, shares, 32)).isEqualTo(coin.assemble(NAME, shares, 32));
    }

    @Test
    void aMalformedPublicKeyIsRefused() {
        byte[] good = coin.encode();

        assertThat(List.of(
                        new byte[0],
                        new byte[] {good[0], 4, 0},
                        Arrays.copyOf(good, good.length - 1),
                        Arrays.copyOf(good, good.length + 1),
                        Fixtures.with(good, 0, 99),
                        Fixtures.with(good, 1, 2),
                        Fixtures.with(good, 3, 0)))
                .allSatisfy(bad ->
                        assertThatThrownBy(() -> ThresholdCoin.decode(bad)).isInstanceOf(InvalidKeyException.class));
    }

    @Test
    void aMalformedSecretKeyIsRefused() {
        byte[] good = dealing.keys().get(0).encode();
        byte[] zero = Arrays.copyOf(Arrays.copyOf(good, 2), good.length);
        byte[] tooLarge = good.clone();
        Arrays.fill(tooLarge, 2, good.length, (byte) 0xff);

        assertThat(List.of(Arrays.copyOf(good, good.length - 1), Fixtures.with(good, 0, 99), zero, tooLarge))
                .allSatisfy(
                        bad -> assertThatThrownBy(() -> CoinKey.decode(bad)).isInstanceOf(InvalidKeyException.class));
    }

    @Test
    void aSecretKeyShowsOnlyItsParty() {
        assertThat(dealing.keys().get(1)).hasToString("CoinKey[party 1]");
    }

    private void assertRefused(List<byte[]> given, int length) {
        assertThatThrownBy(() -> coin.assemble(NAME, given, length)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> coin.assembleUnchecked(NAME, given, length))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static List<byte[]> release(Dealing dealing, byte[] name) {
        return dealing.keys().stream()
                .map(key -> dealing.coin().release(key, name))
                .toList();
    }
}
