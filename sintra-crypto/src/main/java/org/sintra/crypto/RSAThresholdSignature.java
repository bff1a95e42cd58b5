package org.sintra.crypto;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.security.SecureRandom;
import java.security.interfaces.RSAPublicKey;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.sintra.crypto.internal.Threshold;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.PublicValues;
import org.sintra.crypto.internal.rsa.SafePrimes;
import org.sintra.crypto.internal.rsa.Shares;
import org.sintra.crypto.internal.rsa.Sharing;

/**
 * Shoup's threshold RSA, in the form that is safe for any k above the number of corrupt parties (his protocol 2). A
 * certificate is a standard signature, {@code SHA256withRSA} under {@link #publicKey}: whoever checks it needs to know
 * nothing of the parties, and it is the same whichever of them signed. In return the scheme needs a trusted dealer, and
 * making or checking a share takes three exponentiations or so.
 *
 * <p>Each share proves that it is right, so a wrong one is told apart on its own. {@link #combine} pays for that only if
 * there is one.
 */
public final class RSAThresholdSignature implements ThresholdSignature {
    /** The size of the smallest modulus. */
    public static final int MIN_BITS = 2048;

    /** The size of the largest modulus. The search for primes grows with more than the fourth power of it. */
    public static final int MAX_BITS = 4096;

    private final PublicValues values;
    private final Shares shares;

    /** A new scheme with all its secret keys. It is immutable. */
    public static final class Dealing {
        private final RSAThresholdSignature scheme;
        private final List<RSAKeyShare> keys;

        Dealing(RSAThresholdSignature scheme, List<RSAKeyShare> keys) {
            this.scheme = scheme;
            this.keys = List.copyOf(keys);
        }

        /** What everyone may know. */
        public RSAThresholdSignature scheme() {
            return scheme;
        }

        /** The secret keys, of which the i-th is for party i alone. */
        public List<RSAKeyShare> keys() {
            return keys;
        }

        @Override
        public String toString() {
            return "Dealing[" + scheme + "]";
        }
    }

    /** Hears of the search for a key's two primes, whose length is a matter of luck. */
    @FunctionalInterface
    public interface Progress {
        /**
         * Called on the dealing thread: at the start, for each prime, and after every few hundred candidates. What it
         * throws ends the dealing.
         *
         * @param primesFound 0, 1 or 2
         */
        void update(int primesFound);
    }

    /** What {@link #combine} made of some shares. */
    public static final class Combination {
        private final Optional<byte[]> signature;
        private final Set<Integer> culprits;

        private Combination(Optional<byte[]> signature, Set<Integer> culprits) {
            this.signature = signature;
            this.culprits = ImmutableSortedSet.copyOf(culprits);
        }

        /** The signature, which is valid. It is absent only if fewer than k of the shares were right. */
        public Optional<byte[]> signature() {
            return signature.map(byte[]::clone);
        }

        /** The parties whose shares were found to be wrong, in order. A wrong share that did no harm may go unnoticed. */
        public Set<Integer> culprits() {
            return culprits;
        }
    }

    private RSAThresholdSignature(PublicValues values) {
        this.values = values;
        this.shares = new Shares(values);
    }

    /** Deals like {@link #deal(int, int, int, SecureRandom, Progress)}, in silence. */
    public static Dealing deal(int parties, int threshold, int bits, SecureRandom random) {
        return deal(parties, threshold, bits, random, primesFound -> {});
    }

    /**
     * Draws a key from the given source and no other, on all cores. The caller sees every share, and so can sign alone.
     *
     * @throws IllegalArgumentException unless 1 ≤ threshold ≤ parties ≤ 255, and the bits are a multiple of 8 from 2048 to
     *     4096
     */
    public static Dealing deal(int parties, int threshold, int bits, SecureRandom random, Progress progress) {
        Threshold size = new Threshold(parties, threshold);
        checkArgument(
                isAllowedSize(bits), "an RSA key has %s to %s bits, in steps of 8, not %s", MIN_BITS, MAX_BITS, bits);
        progress.update(0);
        BigInteger p = SafePrimes.find(bits / 2, random, () -> progress.update(0));
        progress.update(1);
        BigInteger q = SafePrimes.find(bits / 2, random, () -> progress.update(1));
        progress.update(2);
        Sharing sharing = Sharing.of(size, p, q, random);
        return new Dealing(
                new RSAThresholdSignature(sharing.publicValues()),
                IntStream.range(0, parties)
                        .mapToObj(party -> new RSAKeyShare(sharing.secret(party)))
                        .toList());
    }

    /**
     * Reads what {@link #encode} wrote, and checks that the parties' keys are a sharing of the private exponent. That the
     * modulus is made of safe primes cannot be checked: there the dealer is trusted.
     *
     * @throws InvalidKeyException if the bytes are no such public key
     */
    public static RSAThresholdSignature decode(byte[] encoded) throws InvalidKeyException {
        return new RSAThresholdSignature(PublicValues.decode(encoded, RSAThresholdSignature::isAllowedSize));
    }

    /** The public key, with n, k and what is needed to check shares. */
    public byte[] encode() {
        return values.encode();
    }

    /** The standard key, which is all that it takes to check a certificate. */
    public RSAPublicKey publicKey() {
        return values.modulus().publicKey();
    }

    /** The size of the modulus. */
    public int bits() {
        return values.modulus().bits();
    }

    @Override
    public int parties() {
        return values.threshold().parties();
    }

    @Override
    public int threshold() {
        return values.threshold().needed();
    }

    /** Whether the key was dealt with this scheme. */
    public boolean accepts(RSAKeyShare key) {
        return values.accepts(key.secret());
    }

    /**
     * The signer of the party that holds this key. Keep it: checking the key takes an exponentiation.
     *
     * @throws IllegalArgumentException if the key belongs to another scheme
     */
    public Signer signer(RSAKeyShare key) {
        checkArgument(accepts(key), "the key belongs to another scheme");
        return new RSASigner(this, key);
    }

    @Override
    public boolean verifyShare(int party, byte[] message, byte[] share) {
        return shares.verify(party, message, share);
    }

    @Override
    public byte[] assemble(byte[] message, Collection<byte[]> shares) {
        return this.shares.assemble(message, shares);
    }

    /**
     * Makes the signature from shares that nobody has checked. It assembles first; only if the result is wrong does it
     * check the shares, each once, and assemble the right ones. It takes any party numbers and bytes.
     *
     * @param sharesByParty each share under the party that sent it
     */
    public Combination combine(byte[] message, Map<Integer, byte[]> sharesByParty) {
        Map<Integer, byte[]> left = new TreeMap<>(sharesByParty);
        Optional<byte[]> signature = shares.combine(Modulus.digestOf(message), left);
        return new Combination(signature, Sets.difference(sharesByParty.keySet(), left.keySet()));
    }

    @Override
    public boolean verify(byte[] message, byte[] certificate) {
        return values.modulus().verify(message, certificate);
    }

    @Override
    public String toString() {
        return "RSAThresholdSignature[" + values.threshold() + ", " + bits() + " bits]";
    }

    static boolean isAllowedSize(int bits) {
        return bits >= MIN_BITS && bits <= MAX_BITS && bits % Byte.SIZE == 0;
    }

    byte[] share(RSAKeyShare key, byte[] message) {
        return shares.sign(key.secret(), message);
    }
}
