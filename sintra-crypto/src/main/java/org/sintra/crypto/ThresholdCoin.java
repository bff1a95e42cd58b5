package org.sintra.crypto;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.InvalidKeyException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;
import org.sintra.crypto.internal.EqualLogarithms;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Hashes;
import org.sintra.crypto.internal.P256;
import org.sintra.crypto.internal.SecretShare;
import org.sintra.crypto.internal.Shamir;
import org.sintra.crypto.internal.ShareLayout;
import org.sintra.crypto.internal.SharedKey;
import org.sintra.crypto.internal.Threshold;

/**
 * The public side of the threshold coin of Cachin, Kursawe and Shoup, on P-256. Every <i>name</i> has a pseudorandom
 * value, which any k of n parties can reveal by releasing a share each. Parties are numbered from 0. Instances are
 * immutable and thread-safe.
 *
 * <ul>
 *   <li><b>Unique:</b> any k valid shares give the same value, so nobody can steer it.
 *   <li><b>Unpredictable:</b> who holds t &lt; k keys learns nothing of a value until k−t other parties have released
 *       their shares of it. This rests on the Diffie-Hellman problem, in the random-oracle model.
 *   <li><b>Robust:</b> each share proves that it is right, so a wrong one is told apart on its own.
 * </ul>
 *
 * <p>The name is hashed to a point. A share is that point times the party's share of a secret; k of them interpolate to
 * the point times the secret itself, which is hashed to the value.
 */
public final class ThresholdCoin {
    private static final Function<byte[], ECPoint> NAME_TO_POINT =
            P256.hashToPoint("SINTRA-V01-CoinName-with-P256_XMD:SHA-256_SSWU_RO_");
    private static final String PROOF_DOMAIN = "SINTRA-V01-CoinShare-";
    private static final String VALUE_DOMAIN = "SINTRA-V01-CoinValue";
    private static final ShareLayout SHARE =
            new ShareLayout(Format.COIN_SHARE, P256.POINT_BYTES + EqualLogarithms.PROOF_BYTES);

    private final SharedKey publicKey;
    private final byte[] id;

    /** A new coin with all its secret keys. It is immutable. */
    public static final class Dealing {
        private final ThresholdCoin coin;
        private final List<CoinKey> keys;

        Dealing(ThresholdCoin coin, List<CoinKey> keys) {
            this.coin = coin;
            this.keys = List.copyOf(keys);
        }

        /** What everyone may know. */
        public ThresholdCoin coin() {
            return coin;
        }

        /** The secret keys, of which the i-th is for party i alone. */
        public List<CoinKey> keys() {
            return keys;
        }

        @Override
        public String toString() {
            return "Dealing[" + coin + "]";
        }
    }

    private ThresholdCoin(SharedKey publicKey) {
        this.publicKey = publicKey;
        this.id = publicKey.id(Format.COIN_PUBLIC_KEY);
    }

    /**
     * Draws a coin from the given source and no other. The caller sees every key, and so can predict every value.
     *
     * @throws IllegalArgumentException unless 1 ≤ threshold ≤ parties ≤ 255
     */
    public static Dealing deal(int parties, int threshold, SecureRandom random) {
        Shamir sharing = new Shamir(new Threshold(parties, threshold), random);
        return new Dealing(
                new ThresholdCoin(sharing.publicKey()),
                IntStream.range(0, parties)
                        .mapToObj(party -> new CoinKey(new SecretShare(party, sharing.share(party))))
                        .toList());
    }

    /**
     * Reads what {@link #encode} wrote. Whatever it accepts has unique values, even if the dealer was dishonest.
     *
     * @throws InvalidKeyException if the bytes are no coin's public key
     */
    public static ThresholdCoin decode(byte[] encoded) throws InvalidKeyException {
        return new ThresholdCoin(SharedKey.decode(Format.COIN_PUBLIC_KEY, encoded));
    }

    /** The public key, with n and k. */
    public byte[] encode() {
        return publicKey.encode(Format.COIN_PUBLIC_KEY);
    }

    /** The number of parties, n. */
    public int parties() {
        return publicKey.threshold().parties();
    }

    /** The number of shares that reveal a value, k. */
    public int threshold() {
        return publicKey.threshold().needed();
    }

    /** Whether the key was dealt with this coin. */
    public boolean accepts(CoinKey key) {
        return key.share().belongsTo(publicKey);
    }

    /**
     * The key's share of the named value, which names its party. The same name always gets the same share.
     *
     * @throws IllegalArgumentException if the key belongs to another coin
     */
    public byte[] release(CoinKey key, byte[] name) {
        checkArgument(accepts(key), "the key belongs to another coin");
        ECPoint base = base(name);
        ECPoint image = P256.multiplySecret(base, key.share().secret());
        byte[] proof = statement(key.party(), base, image).prove(key.share().secret());
        return SHARE.encode(key.party(), concat(P256.encodePoint(image), proof));
    }

    /** Whether this is that very party's share of the named value. Any other party number or bytes give false. */
    public boolean verifyShare(int party, byte[] name, byte[] share) {
        return publicKey.threshold().includes(party)
                && SHARE.names(party, share)
                && isProven(party, base(name), SHARE.body(share));
    }

    /**
     * The named value, from the shares of the k lowest-numbered parties among those given. It verifies those shares, so
     * it never returns a wrong value. Values of different lengths are unrelated, not prefixes of each other.
     *
     * @param length of the value, from 1 to 8160 bytes
     * @throws IllegalArgumentException if a share is malformed, two name the same party, there are fewer than k, one
     *     that is used does not verify, or the length is out of range
     */
    public byte[] assemble(byte[] name, Collection<byte[]> shares, int length) {
        ECPoint base = base(name);
        Map<Integer, byte[]> bodies = SHARE.pick(shares, publicKey.threshold());
        bodies.forEach((party, body) ->
                checkArgument(isProven(party, base, body), "the share of party %s does not verify", party));
        return value(name, bodies, length);
    }

    /**
     * Does what {@link #assemble} does but check the proofs, for a caller that has passed every share through {@link
     * #verifyShare} under this name. <b>One share that has not lets its sender make the value wrong, unnoticed.</b>
     *
     * @throws IllegalArgumentException if a share is malformed, two name the same party, there are fewer than k, or the
     *     length is out of range
     */
    public byte[] assembleUnchecked(byte[] name, Collection<byte[]> verifiedShares, int length) {
        return value(name, SHARE.pick(verifiedShares, publicKey.threshold()), length);
    }

    @Override
    public String toString() {
        return "ThresholdCoin[" + publicKey.threshold() + "]";
    }

    private ECPoint base(byte[] name) {
        return NAME_TO_POINT.apply(concat(id, name));
    }

    private EqualLogarithms statement(int party, ECPoint base, ECPoint image) {
        byte[] context = (PROOF_DOMAIN + party).getBytes(UTF_8);
        return new EqualLogarithms(context, publicKey.keyOf(party), List.of(base), List.of(image));
    }

    private boolean isProven(int party, ECPoint base, byte[] body) {
        byte[] proof = Arrays.copyOfRange(body, P256.POINT_BYTES, body.length);
        return P256.decodePoint(body, 0)
                .filter(image -> statement(party, base, image).verify(proof))
                .isPresent();
    }

    private byte[] value(byte[] name, Map<Integer, byte[]> bodies, int length) {
        checkArgument(
                length >= 1 && length <= Hashes.MAX_EXPANDED_BYTES,
                "a coin has 1 to %s bytes, not %s",
                Hashes.MAX_EXPANDED_BYTES,
                length);
        Map<Integer, ECPoint> images = new TreeMap<>();
        bodies.forEach((party, body) -> images.put(
                party,
                P256.decodePoint(body, 0).orElseThrow(() -> new IllegalArgumentException("a share is malformed"))));
        byte[] point = P256.encodePoint(Shamir.interpolate(images));
        return Hashes.expand(concat(id, point, name), VALUE_DOMAIN.getBytes(UTF_8), length);
    }
}
