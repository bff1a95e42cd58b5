package org.sintra.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.sintra.crypto.internal.Fixtures.seeded;
import static org.sintra.crypto.internal.Fixtures.with;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.RSAPrivateKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.crypto.RSAThresholdSignature.Combination;
import org.sintra.crypto.RSAThresholdSignature.Dealing;
import org.sintra.crypto.internal.Threshold;
import org.sintra.crypto.internal.rsa.RsaSample;
import org.sintra.crypto.internal.rsa.Sharing;

class RSAThresholdSignatureTest {
    private static final byte[] MESSAGE = "sample".getBytes(UTF_8);
    private static final byte[] OTHER = "other".getBytes(UTF_8);
    private static final Dealing DEALING = deal(5, 3, 1);
    private static final RSAThresholdSignature SCHEME = DEALING.scheme();
    private static final List<byte[]> SHARES = shares(DEALING, MESSAGE);

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 1", "4, 2", "4, 4", "7, 5"})
    void anyKSharesGiveTheJdksSignature(int parties, int threshold) throws Exception {
        Dealing dealing = deal(parties, threshold, 2);
        List<byte[]> shares = shares(dealing, MESSAGE);
        byte[] expected = jdkSignature(MESSAGE);
        for (Set<Integer> signers : Sets.combinations(ContiguousSet.closedOpen(0, parties), threshold)) {
            assertThat(dealing.scheme()
                            .assemble(MESSAGE, signers.stream().map(shares::get).toList()))
                    .isEqualTo(expected);
        }
        assertThat(dealing.scheme().verify(MESSAGE, expected)).isTrue();
        assertThat(dealing.scheme().verify(OTHER, expected)).isFalse();
    }

    /** Half of all messages have a hash whose Jacobi symbol is −1. */
    @Test
    void everyMessageGetsTheJdksSignature() throws Exception {
        Dealing dealing = deal(2, 2, 3);
        for (int length = 0; length < 12; length++) {
            byte[] message = new byte[length];
            assertThat(dealing.scheme().assemble(message, shares(dealing, message)))
                    .isEqualTo(jdkSignature(message));
        }
    }

    @Test
    void opensslAcceptsTheSignature(@TempDir Path folder) throws Exception {
        String key = Base64.getMimeEncoder().encodeToString(SCHEME.publicKey().getEncoded());
        Files.writeString(folder.resolve("key"), "-----BEGIN PUBLIC KEY-----\n" + key + "\n-----END PUBLIC KEY-----\n");
        Files.write(folder.resolve("signature"), SCHEME.assemble(MESSAGE, SHARES));
        assertThat(openssl(folder, MESSAGE)).isZero();
        assertThat(openssl(folder, OTHER)).isNotZero();
    }

    @Test
    void aShareHoldsOnlyForItsPartyMessageAndKey() {
        byte[] share = SHARES.get(1);
        assertThat(SCHEME.verifyShare(1, MESSAGE, share)).isTrue();
        assertThat(SCHEME.verifyShare(1, OTHER, share)).isFalse();
        assertThat(deal(5, 3, 4).scheme().verifyShare(1, MESSAGE, share)).isFalse();
        for (int party : new int[] {-1, 2, 5, 257}) {
            assertThat(SCHEME.verifyShare(party, MESSAGE, share)).isFalse();
            assertThat(SCHEME.verifyShare(party, MESSAGE, with(share, 1, party == 257 ? 1 : party)))
                    .isFalse();
        }
    }

    @Test
    void tooFewRepeatedAndMalformedSharesAreRefused() {
        byte[] zero = Arrays.copyOf(new byte[] {12, 2}, SHARES.get(2).length);
        Map.of(
                        "3 shares are needed, not 2", SHARES.subList(0, 2),
                        "two shares name party 1", List.of(SHARES.get(0), SHARES.get(1), SHARES.get(1)),
                        "who does not exist", List.of(SHARES.get(0), SHARES.get(1), with(SHARES.get(2), 1, 5)),
                        "malformed", List.of(SHARES.get(0), SHARES.get(1), zero))
                .forEach((problem, shares) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> SCHEME.assemble(MESSAGE, shares))
                        .withMessageContaining(problem));
    }

    @Test
    void combiningNamesSpoiledAndForeignShares() throws Exception {
        Map<Integer, byte[]> shares = byParty(SHARES);
        shares.put(0, with(SHARES.get(0), 100, ~SHARES.get(0)[100]));
        shares.put(2, shares(deal(5, 3, 4), MESSAGE).get(2));
        Combination combination = SCHEME.combine(MESSAGE, shares);
        assertThat(combination.signature().orElseThrow()).isEqualTo(jdkSignature(MESSAGE));
        assertThat(combination.culprits()).containsExactly(0, 2);

        shares.put(4, SHARES.get(3));
        shares.put(9, new byte[0]);
        combination = SCHEME.combine(MESSAGE, shares);
        assertThat(combination.signature()).isEmpty();
        assertThat(combination.culprits()).containsExactly(0, 2, 4, 9);
    }

    @Test
    void combiningChecksNoProofWhileTheResultIsRight() {
        Map<Integer, byte[]> shares = byParty(SHARES);
        byte[] badProof = with(SHARES.get(0), 400, ~SHARES.get(0)[400]);
        shares.put(0, badProof);
        assertThat(SCHEME.verifyShare(0, MESSAGE, badProof)).isFalse();
        Combination combination = SCHEME.combine(MESSAGE, shares);
        assertThat(combination.signature()).isPresent();
        assertThat(combination.culprits()).isEmpty();
        assertThat(SCHEME.combine(MESSAGE, byParty(SHARES.subList(0, 2))).signature())
                .isEmpty();
    }

    @Test
    void theStoredSamplesStillHold() throws Exception {
        RSAThresholdSignature scheme = RSAThresholdSignature.decode(RsaSample.bytes("public"));
        assertThat(scheme.encode()).isEqualTo(RsaSample.bytes("public"));
        assertThat(scheme).hasToString("RSAThresholdSignature[2 of 3, 2048 bits]");
        for (int party : new int[] {0, 2}) {
            RSAKeyShare key = RSAKeyShare.decode(RsaSample.bytes("key" + party));
            assertThat(key.encode()).isEqualTo(RsaSample.bytes("key" + party));
            assertThat(key).hasToString("RSAKeyShare[party " + party + "]");
            assertThat(scheme.signer(key).sign(MESSAGE)).isEqualTo(RsaSample.bytes("share" + party));
            assertThat(scheme.verifyShare(party, MESSAGE, RsaSample.bytes("share" + party)))
                    .isTrue();
            assertThatIllegalArgumentException().isThrownBy(() -> SCHEME.signer(key));
        }
        assertThat(scheme.assemble(MESSAGE, List.of(RsaSample.bytes("share2"), RsaSample.bytes("share0"))))
                .isEqualTo(RsaSample.bytes("signature"));
    }

    @Test
    void keysOfAnotherKindOrSizeAreRefused() {
        byte[] key = RsaSample.bytes("key0");
        byte[] zero = Arrays.copyOf(new byte[] {13, 0, 8}, key.length);
        for (byte[] bad : List.of(
                new byte[0],
                Arrays.copyOf(key, 259),
                Arrays.copyOf(key, 261),
                with(key, 0, 4),
                with(key, 1, 255),
                with(key, 4, 64),
                zero)) {
            assertThatExceptionOfType(InvalidKeyException.class).isThrownBy(() -> RSAKeyShare.decode(bad));
        }
        byte[] small = RsaSample.small(4, 3).publicValues().encode();
        assertThatExceptionOfType(InvalidKeyException.class)
                .isThrownBy(() -> RSAThresholdSignature.decode(small))
                .withMessageContaining("cannot have 512 bits");
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 2048", "4, 0, 2048", "4, 5, 2048", "256, 1, 2048", "4, 3, 2040", "4, 3, 2049", "4, 3, 4104"})
    void sizesOutOfRangeAreNotDealt(int parties, int threshold, int bits) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RSAThresholdSignature.deal(parties, threshold, bits, seeded(1)));
    }

    @Test
    void aSeedAlwaysDealsTheSameKey() {
        List<Integer> progress = new ArrayList<>();
        Dealing dealing = RSAThresholdSignature.deal(4, 3, 2048, seeded(5), progress::add);
        assertThat(progress).isSorted().contains(0, 1, 2);
        assertThat(RSAThresholdSignature.deal(4, 3, 2048, seeded(5)).scheme().encode())
                .isEqualTo(dealing.scheme().encode());
        assertThat(dealing.scheme().publicKey().getModulus().bitLength()).isEqualTo(2048);
        assertThat(dealing.scheme()
                        .combine(MESSAGE, byParty(shares(dealing, MESSAGE)))
                        .signature())
                .isPresent();
    }

    private static Dealing deal(int parties, int threshold, long seed) {
        Sharing sharing = Sharing.of(new Threshold(parties, threshold), RsaSample.P, RsaSample.Q, seeded(seed));
        try {
            List<RSAKeyShare> keys = new ArrayList<>();
            for (int party = 0; party < parties; party++) {
                keys.add(RSAKeyShare.decode(sharing.secret(party).encode()));
            }
            return new Dealing(
                    RSAThresholdSignature.decode(sharing.publicValues().encode()), keys);
        } catch (InvalidKeyException e) {
            throw new AssertionError(e);
        }
    }

    private static List<byte[]> shares(Dealing dealing, byte[] message) {
        return dealing.keys().stream()
                .map(key -> dealing.scheme().signer(key).sign(message))
                .toList();
    }

    private static Map<Integer, byte[]> byParty(List<byte[]> shares) {
        Map<Integer, byte[]> byParty = new HashMap<>();
        shares.forEach(share -> byParty.put(byParty.size(), share));
        return byParty;
    }

    private static byte[] jdkSignature(byte[] message) throws GeneralSecurityException {
        BigInteger totient = RsaSample.P.subtract(BigInteger.ONE).multiply(RsaSample.Q.subtract(BigInteger.ONE));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(KeyFactory.getInstance("RSA")
                .generatePrivate(new RSAPrivateKeySpec(
                        RsaSample.P.multiply(RsaSample.Q),
                        BigInteger.valueOf(65_537).modInverse(totient))));
        signature.update(message);
        return signature.sign();
    }

    private static int openssl(Path folder, byte[] message) throws IOException, InterruptedException {
        Files.write(folder.resolve("message"), message);
        ProcessBuilder command = new ProcessBuilder(
                        "openssl", "dgst", "-sha256", "-verify", "key", "-signature", "signature", "message")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        try {
            return command.start().waitFor();
        } catch (IOException e) {
            return abort("there is no openssl");
        }
    }
}
