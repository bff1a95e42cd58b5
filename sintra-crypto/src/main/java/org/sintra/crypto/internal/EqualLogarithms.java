package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/**
 * The statement that one secret takes the generator to {@code key} and each base to its image, with the zero-knowledge
 * proof of RFC 9497, section 2.2. A proof has the same size for any number of bases, and holds for this statement and
 * context alone. In the RFC's letters, the generator is A, the key B, the bases C and the images D.
 */
public final class EqualLogarithms {
    public static final int PROOF_BYTES = 2 * P256.SCALAR_BYTES;

    /** What is left of a domain tag's 255 bytes after the longest prefix used here. */
    private static final int MAX_CONTEXT_BYTES = 242;

    /** The RFC numbers the bases in two bytes. */
    private static final int MAX_BASES = 1 << 16;

    private final byte[] context;
    private final ECPoint key;
    private final ImmutableList<ECPoint> bases;
    private final ImmutableList<ECPoint> images;

    /** The context names the scheme, and whatever else the proof must be bound to. No point may be at infinity. */
    public EqualLogarithms(byte[] context, ECPoint key, List<ECPoint> bases, List<ECPoint> images) {
        checkArgument(context.length <= MAX_CONTEXT_BYTES, "a context has at most %s bytes", MAX_CONTEXT_BYTES);
        checkArgument(!bases.isEmpty() && bases.size() <= MAX_BASES, "a proof covers 1 to %s bases", MAX_BASES);
        checkArgument(bases.size() == images.size(), "each base needs one image");
        this.context = context.clone();
        this.key = key;
        this.bases = ImmutableList.copyOf(bases);
        this.images = ImmutableList.copyOf(images);
    }

    /**
     * Proves the statement. Two proofs with one nonce would give the secret away, so the nonce is a hash of the secret,
     * the context and every point: it repeats only where the whole proof does.
     */
    public byte[] prove(BigInteger secret) {
        Transcript input = new Transcript().field(P256.encodeScalar(secret)).points(List.of(key));
        return prove(
                secret, P256.hashToScalar(input.points(bases).points(images).toBytes(), domain("Nonce-")));
    }

    byte[] prove(BigInteger secret, BigInteger nonce) {
        List<BigInteger> weights = weights();
        ECPoint base = P256.weightedSum(bases, weights);
        ECPoint image = P256.weightedSum(images, weights);
        BigInteger challenge = challenge(List.of(
                key, base, image, P256.multiplySecret(P256.GENERATOR, nonce), P256.multiplySecret(base, nonce)));
        BigInteger response =
                BigIntegers.modSubtract(P256.ORDER, nonce, BigIntegers.modMult(P256.ORDER, challenge, secret));
        return concat(P256.encodeScalar(challenge), P256.encodeScalar(response));
    }

    /** Whether the bytes, which may be any at all, prove the statement. */
    public boolean verify(byte[] proof) {
        if (proof.length != PROOF_BYTES || key.isInfinity()) {
            return false;
        }
        Optional<BigInteger> challenge = P256.decodeScalar(proof, 0);
        Optional<BigInteger> response = P256.decodeScalar(proof, P256.SCALAR_BYTES);
        return challenge.isPresent() && response.isPresent() && verify(challenge.get(), response.get());
    }

    private boolean verify(BigInteger challenge, BigInteger response) {
        List<BigInteger> weights = weights();
        ECPoint base = P256.weightedSum(bases, weights);
        ECPoint image = P256.weightedSum(images, weights);
        List<BigInteger> scalars = List.of(response, challenge);
        List<ECPoint> points = List.of(
                key,
                base,
                image,
                P256.weightedSum(List.of(P256.GENERATOR, key), scalars),
                P256.weightedSum(List.of(base, image), scalars));
        // A prover can steer the last two points to infinity, which has no encoding to hash.
        return points.stream().noneMatch(ECPoint::isInfinity)
                && challenge(points).equals(challenge);
    }

    /** The unpredictable weights that fold all the pairs of a base and its image into one. */
    private List<BigInteger> weights() {
        byte[] seed = Hashes.sha256(
                new Transcript().points(List.of(key)).field(domain("Seed-")).toBytes());
        return IntStream.range(0, bases.size())
                .mapToObj(i -> hashToScalar(new Transcript()
                        .field(seed)
                        .number(i)
                        .points(List.of(bases.get(i), images.get(i)))
                        .label("Composite")))
                .toList();
    }

    private BigInteger challenge(List<ECPoint> points) {
        return hashToScalar(new Transcript().points(points).label("Challenge"));
    }

    private BigInteger hashToScalar(Transcript transcript) {
        return P256.hashToScalar(transcript.toBytes(), domain("HashToScalar-"));
    }

    private byte[] domain(String prefix) {
        return concat(prefix.getBytes(UTF_8), context);
    }
}
