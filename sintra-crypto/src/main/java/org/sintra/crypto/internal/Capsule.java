package org.sintra.crypto.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/**
 * A body's key under TDH2, from section 6 of Shoup and Gennaro's "Securing threshold cryptosystems against chosen
 * ciphertext attack". It is hashed ElGamal with a proof that one secret r takes both generators to u and ū. Only who
 * chose r can make that proof, and it holds for one context alone, so nobody can reuse another's u.
 */
public final class Capsule {
    private static final int U = 1 + ChunkedBody.KEY_BYTES;
    private static final int U_BAR = U + P256.POINT_BYTES;
    private static final int CHALLENGE = U_BAR + P256.POINT_BYTES;
    private static final int RESPONSE = CHALLENGE + P256.SCALAR_BYTES;

    public static final int BYTES = RESPONSE + P256.SCALAR_BYTES;

    private static final byte[] MASK_DOMAIN = "SINTRA-V01-CipherMask".getBytes(UTF_8);
    private static final byte[] PROOF_DOMAIN = "SINTRA-V01-CipherHeader".getBytes(UTF_8);

    /** Hashed to the curve, so that nobody knows its logarithm. */
    private static final ECPoint SECOND_GENERATOR =
            P256.withTable(P256.hashToPoint("SINTRA-V01-CipherGenerator-with-P256_XMD:SHA-256_SSWU_RO_")
                    .apply(new byte[0]));

    private final byte[] encoded;
    private final ECPoint u;

    private Capsule(byte[] encoded, ECPoint u) {
        this.encoded = encoded;
        this.u = u;
    }

    /** Encrypts the body's key to the public key, under a context of less than 64 KiB: the paper's label. */
    public static Capsule seal(ECPoint publicKey, byte[] bodyKey, byte[] context, SecureRandom random) {
        BigInteger r = P256.randomScalar(random);
        BigInteger s = P256.randomScalar(random);
        ECPoint u = P256.multiplySecret(P256.GENERATOR, r);
        ECPoint uBar = P256.multiplySecret(SECOND_GENERATOR, r);
        ECPoint w = P256.multiplySecret(P256.GENERATOR, s);
        ECPoint wBar = P256.multiplySecret(SECOND_GENERATOR, s);
        byte[] masked = mask(bodyKey, u, P256.multiplySecret(publicKey, r));
        BigInteger challenge = challenge(masked, context, List.of(u, w, uBar, wBar));
        BigInteger response = BigIntegers.modAdd(P256.ORDER, s, BigIntegers.modMult(P256.ORDER, r, challenge));
        ByteBuffer encoded = ByteBuffer.allocate(BYTES)
                .put(Format.CIPHER_HEADER.tag())
                .put(masked)
                .put(P256.encodePoint(u))
                .put(P256.encodePoint(uBar))
                .put(P256.encodeScalar(challenge))
                .put(P256.encodeScalar(response));
        return new Capsule(encoded.array(), u);
    }

    /** The capsule in the bytes, which may be any at all, if it was sealed under this context. */
    public static Optional<Capsule> verify(byte[] bytes, byte[] context) {
        if (bytes.length != BYTES) {
            return Optional.empty();
        }
        byte[] encoded = bytes.clone();
        Optional<ECPoint> u = P256.decodePoint(encoded, U);
        Optional<ECPoint> uBar = P256.decodePoint(encoded, U_BAR);
        Optional<BigInteger> challenge = P256.decodeScalar(encoded, CHALLENGE);
        Optional<BigInteger> response = P256.decodeScalar(encoded, RESPONSE);
        if (!Format.CIPHER_HEADER.marks(encoded)
                || u.isEmpty()
                || uBar.isEmpty()
                || challenge.isEmpty()
                || response.isEmpty()) {
            return Optional.empty();
        }
        List<BigInteger> scalars = List.of(response.get(), challenge.get().negate());
        ECPoint w = P256.weightedSum(List.of(P256.GENERATOR, u.get()), scalars);
        ECPoint wBar = P256.weightedSum(List.of(SECOND_GENERATOR, uBar.get()), scalars);
        // A sender can steer these to infinity, which has no encoding to hash.
        boolean proven = !w.isInfinity()
                && !wBar.isInfinity()
                && challenge(masked(encoded), context, List.of(u.get(), w, uBar.get(), wBar))
                        .equals(challenge.get());
        return proven ? Optional.of(new Capsule(encoded, u.get())) : Optional.empty();
    }

    public byte[] encode() {
        return encoded.clone();
    }

    /** The point that each party multiplies by its share of the secret. */
    public ECPoint base() {
        return u;
    }

    /** The body's key, given the base times the whole secret. */
    public byte[] open(ECPoint image) {
        return mask(masked(encoded), u, image);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Capsule capsule && Arrays.equals(encoded, capsule.encoded);
    }

    /** Part of the challenge, in which a sender cannot cheaply cause collisions. */
    @Override
    public int hashCode() {
        return ByteBuffer.wrap(encoded).getInt(CHALLENGE);
    }

    private static byte[] masked(byte[] encoded) {
        return Arrays.copyOfRange(encoded, 1, U);
    }

    private static byte[] mask(byte[] key, ECPoint u, ECPoint image) {
        byte[] result = Hashes.expand(new Transcript().points(List.of(u, image)).toBytes(), MASK_DOMAIN, key.length);
        for (int i = 0; i < result.length; i++) {
            result[i] ^= key[i];
        }
        return result;
    }

    private static BigInteger challenge(byte[] masked, byte[] context, List<ECPoint> points) {
        return P256.hashToScalar(
                new Transcript().field(masked).field(context).points(points).toBytes(), PROOF_DOMAIN);
    }
}
