package org.sintra.crypto.internal.rsa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.sintra.crypto.internal.Fixtures.seeded;
import static org.sintra.crypto.internal.Fixtures.spoiled;
import static org.sintra.crypto.internal.rsa.RsaSample.SMALL_P;
import static org.sintra.crypto.internal.rsa.RsaSample.SMALL_Q;

import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.crypto.internal.Threshold;

/** The checks that need too many exponentiations for a key of full size. */
class ArithmeticTest {
    private static final byte[] MESSAGE = {1, 2, 3};

    private final Sharing sharing = RsaSample.small(4, 2);
    private final PublicValues key = sharing.publicValues();
    private final Modulus modulus = key.modulus();
    private final Shares shares = new Shares(key);

    @Test
    void theJacobiSymbolIsTheProductOfEulersCriteria() {
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            BigInteger residue = new BigInteger(500, random);
            assertThat(modulus.jacobi(residue)).isEqualTo(legendre(residue, SMALL_P) * legendre(residue, SMALL_Q));
        }
        assertThat(modulus.jacobi(SMALL_P)).isZero();
    }

    @Test
    void theSieveKeepsASafePrimeAndFewOtherNumbers() {
        BigInteger half = SMALL_P.shiftRight(1);
        assertThat(SafePrimes.sieve(half.subtract(BigInteger.valueOf(20_000))))
                .contains(half)
                .hasSizeLessThan(500);
        assertThat(List.of(SMALL_P, half)).allMatch(prime -> prime.isProbablePrime(64));
    }

    @Test
    void onlyDifferentSafePrimesAreShared() {
        for (BigInteger bad : List.of(SMALL_P, SMALL_Q.nextProbablePrime(), RsaSample.P)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Sharing.of(new Threshold(4, 2), SMALL_P, bad, seeded(1)));
        }
    }

    @ParameterizedTest
    @CsvSource({"255, 1", "255, 171", "255, 255"})
    void theLargestGroupsSign(int parties, int threshold) throws InvalidKeyException {
        Sharing large = RsaSample.small(parties, threshold);
        Shares scheme = new Shares(PublicValues.decode(large.publicValues().encode(), bits -> true));
        List<byte[]> last = IntStream.range(parties - threshold, parties)
                .mapToObj(party -> scheme.sign(large.secret(party), MESSAGE))
                .toList();
        assertThat(scheme.verify(254, MESSAGE, last.get(threshold - 1))).isTrue();
        assertThat(modulus.verify(MESSAGE, scheme.assemble(MESSAGE, last))).isTrue();
    }

    @Test
    void noChangeToAShareOrASignaturePasses() {
        byte[] signature = shares.assemble(MESSAGE, List.of(share(0), share(3)));
        assertThat(shares.verify(3, MESSAGE, share(3)) && modulus.verify(MESSAGE, signature))
                .isTrue();
        assertThat(spoiled(share(3))).noneMatch(bad -> shares.verify(3, MESSAGE, bad));
        assertThat(spoiled(signature)).noneMatch(bad -> modulus.verify(MESSAGE, bad));
    }

    @Test
    void aShareMadeWithAnotherSecretFailsItsProof() {
        assertThat(shares.verify(
                        0,
                        MESSAGE,
                        shares.sign(new SecretValue(512, 0, sharing.secret(1).exponent()), MESSAGE)))
                .isFalse();
    }

    @Test
    void aShareWithoutAnInverseOnlySpoilsTheResult() {
        for (int party = 0; party < 2; party++) {
            byte[] factor = share(party);
            System.arraycopy(modulus.encode(SMALL_P), 0, factor, 2, modulus.bytes());
            assertThat(shares.verify(party, MESSAGE, factor)).isFalse();
            assertThat(modulus.verify(MESSAGE, shares.assemble(MESSAGE, List.of(factor, share(1 - party)))))
                    .isFalse();
        }
    }

    /** Any u with the right symbol makes a key, so a change to it need not be refused. */
    @Test
    void noChangeToAPublicKeyPassesButOneToU() {
        byte[] good = key.encode();
        int offsetOfU = 5 + modulus.bytes();
        for (byte[] bad : spoiled(good)) {
            int place = Arrays.mismatch(good, bad);
            if (bad.length != good.length || place < offsetOfU || place >= offsetOfU + modulus.bytes()) {
                assertThatExceptionOfType(InvalidKeyException.class)
                        .isThrownBy(() -> PublicValues.decode(bad, bits -> bits == 512));
            }
        }
    }

    @Test
    void aPublicKeyThatWouldLetWrongSharesPassIsRefused() {
        List<BigInteger> keys = key.verificationKeys();
        List<BigInteger> squares =
                keys.stream().map(each -> modulus.times(each, each)).toList();
        Map.of(
                        new PublicValues(key.threshold(), modulus, key.v(), key.v(), keys), "Jacobi",
                        new PublicValues(
                                        key.threshold(),
                                        modulus,
                                        key.u(),
                                        BigInteger.ONE,
                                        Collections.nCopies(4, BigInteger.ONE)),
                                "generate",
                        new PublicValues(key.threshold(), modulus, key.u(), key.v(), squares), "no sharing",
                        new PublicValues(
                                        key.threshold(),
                                        modulus,
                                        key.u(),
                                        key.v(),
                                        List.of(keys.get(0), keys.get(1), keys.get(2), squares.get(3))),
                                "no sharing")
                .forEach((bad, problem) -> assertThatExceptionOfType(InvalidKeyException.class)
                        .isThrownBy(() -> PublicValues.decode(bad.encode(), bits -> true))
                        .withMessageContaining(problem));
    }

    private byte[] share(int party) {
        return shares.sign(sharing.secret(party), MESSAGE);
    }

    private static int legendre(BigInteger residue, BigInteger prime) {
        return residue.modPow(prime.shiftRight(1), prime).equals(BigInteger.ONE) ? 1 : -1;
    }
}
