package org.sintra.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.sintra.crypto.CipherKey;
import org.sintra.crypto.Ciphertext;
import org.sintra.crypto.CoinKey;
import org.sintra.crypto.MultiSignature;
import org.sintra.crypto.RSAThresholdSignature;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.crypto.ThresholdCipher.Header;
import org.sintra.crypto.ThresholdCipher.Share;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.crypto.ThresholdSignature;

/** What {@link ThresholdCryptoBenchmark} works on: each scheme, dealt, with the shares of its first k parties. */
@SuppressWarnings("NullAway.Init") // JMH calls each deal first.
public final class Schemes {
    static final byte[] LABEL = "auction 1".getBytes(UTF_8);
    static final byte[] PLAINTEXT = "I bid 10. ".repeat(100).getBytes(UTF_8);

    /** The protocols sign digests, and name coins by them. */
    static final byte[] MESSAGE = new byte[32];

    private Schemes() {}

    /** A scheme's k and n. */
    @State(Scope.Benchmark)
    public static class Size {
        @Param({"3/4", "5/7", "7/100", "67/100"})
        public String size;

        int threshold() {
            return Integer.parseInt(size.substring(0, size.indexOf('/')));
        }

        int parties() {
            return Integer.parseInt(size.substring(size.indexOf('/') + 1));
        }
    }

    /** The cipher, with one ciphertext. */
    @State(Scope.Benchmark)
    public static class Cipher {
        final SecureRandom random = new SecureRandom();
        ThresholdCipher cipher;
        CipherKey key;
        Ciphertext ciphertext;
        Header header;
        List<Share> shares;
        List<byte[]> encodedShares;

        @Setup
        public void deal(Size size) {
            ThresholdCipher.Dealing dealing = ThresholdCipher.deal(size.parties(), size.threshold(), random);
            cipher = dealing.cipher();
            key = dealing.keys().get(0);
            ciphertext = cipher.encrypt(LABEL, PLAINTEXT, random);
            header = verifyHeader();
            shares = dealing.keys().stream()
                    .limit(size.threshold())
                    .map(own -> cipher.release(own, header))
                    .toList();
            encodedShares = shares.stream().map(Share::encode).toList();
        }

        Header verifyHeader() {
            return cipher.verifyCiphertext(LABEL, ciphertext.header(), ciphertext.body())
                    .orElseThrow();
        }
    }

    /** The coin. */
    @State(Scope.Benchmark)
    public static class Coin {
        ThresholdCoin coin;
        CoinKey key;
        List<byte[]> shares;

        @Setup
        public void deal(Size size) {
            ThresholdCoin.Dealing dealing = ThresholdCoin.deal(size.parties(), size.threshold(), new SecureRandom());
            coin = dealing.coin();
            key = dealing.keys().get(0);
            shares = dealing.keys().stream()
                    .limit(size.threshold())
                    .map(own -> coin.release(own, MESSAGE))
                    .toList();
        }
    }

    /** Either kind of threshold signature. */
    public abstract static class Signatures {
        ThresholdSignature scheme;
        ThresholdSignature.Signer signer;
        List<byte[]> shares;
        byte[] certificate;

        final void sign(ThresholdSignature dealt, Stream<ThresholdSignature.Signer> all) {
            List<ThresholdSignature.Signer> signers =
                    all.limit(dealt.threshold()).toList();
            scheme = dealt;
            signer = signers.get(0);
            shares = signers.stream().map(own -> own.sign(MESSAGE)).toList();
            certificate = scheme.assemble(MESSAGE, shares);
        }

        final boolean assembleAndVerify() {
            return scheme.verify(MESSAGE, scheme.assemble(MESSAGE, shares));
        }
    }

    /** The multi-signature. */
    @State(Scope.Benchmark)
    public static class Multi extends Signatures {
        @Setup
        public void deal(Size size) {
            SecureRandom random = new SecureRandom();
            List<SigningKey> keys = Stream.generate(() -> SigningKey.generate(random))
                    .limit(size.parties())
                    .toList();
            MultiSignature multi = new MultiSignature(
                    keys.stream().map(SigningKey::verifyingKey).toList(), size.threshold());
            sign(multi, keys.stream().map(multi::signer));
        }
    }

    /** The RSA signature. */
    @State(Scope.Benchmark)
    public static class Rsa extends Signatures {
        /** Gives every fork the same primes, so that the length of the run is not left to luck. */
        private static final long SEED = 2;

        @Setup
        public void deal(Size size) throws NoSuchAlgorithmException {
            SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
            random.setSeed(SEED);
            RSAThresholdSignature.Dealing dealing =
                    RSAThresholdSignature.deal(size.parties(), size.threshold(), 2048, random);
            sign(dealing.scheme(), dealing.keys().stream().map(dealing.scheme()::signer));
        }
    }
}
