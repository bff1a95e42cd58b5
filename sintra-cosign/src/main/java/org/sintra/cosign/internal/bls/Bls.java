package org.sintra.cosign.internal.bls;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/**
 * The suite {@code BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_}. What is accepted is decided here, so that it is the same for both
 * libraries. It is thread-safe, and its points work only with the object that has made them.
 */
public abstract class Bls {
    public static final int KEY_BYTES = 48;
    public static final int SIGNATURE_BYTES = 96;

    /** An immutable point of a curve. */
    public interface Point {
        /** In compressed form. */
        Bytes encode();

        boolean isInfinity();

        boolean isInSubgroup();
    }

    /** A public key, or a sum of them. */
    public interface G1 extends Point {}

    /** A signature, or a sum of them. */
    public interface G2 extends Point {}

    /** The message of the exception goes on from the name of what was read. */
    public final G1 readKey(Bytes encoded) throws MalformedException {
        return finite(readG1(encoded));
    }

    /** As {@link #readKey}. */
    public final G2 readSignature(Bytes encoded) throws MalformedException {
        return finite(readG2(encoded));
    }

    /** Whether each key has signed its message. */
    public final boolean verify(List<G1> keys, List<Bytes> messages, G2 signature) {
        checkArgument(keys.size() == messages.size(), "each key needs a message");
        return !keys.isEmpty()
                && keys.stream().noneMatch(Point::isInfinity)
                && !signature.isInfinity()
                && pairingsMatch(keys, messages, signature);
    }

    public final boolean verify(G1 key, Bytes message, G2 signature) {
        return verify(List.of(key), List.of(message), signature);
    }

    public abstract G1 publicKey(BlsSecret secret);

    public abstract G2 sign(BlsSecret secret, Bytes message);

    public abstract G2 provePossession(BlsSecret secret);

    /** Both points must have been read or made here. */
    public abstract boolean isProofOfPossession(G1 key, G2 proof);

    public abstract G1 sumKeys(List<G1> keys);

    public abstract G1 negate(G1 key);

    public abstract G2 sumSignatures(List<G2> signatures);

    /** These two let the point at infinity pass. */
    final G1 readG1(Bytes encoded) throws MalformedException {
        return read(encoded, KEY_BYTES, this::decompressG1);
    }

    final G2 readG2(Bytes encoded) throws MalformedException {
        return read(encoded, SIGNATURE_BYTES, this::decompressG2);
    }

    /** These two throw some {@link RuntimeException} unless the bytes are a point. */
    protected abstract G1 decompressG1(byte[] encoded);

    protected abstract G2 decompressG2(byte[] encoded);

    protected abstract boolean pairingsMatch(List<G1> keys, List<Bytes> messages, G2 signature);

    private static <P extends Point> P read(Bytes encoded, int size, Function<byte[], P> decompress)
            throws MalformedException {
        if (encoded.size() != size) {
            throw new MalformedException("has " + encoded.size() + " bytes, and not " + size);
        }
        Optional<P> point;
        try {
            // The flag says that it is compressed. Without it, blst would look for twice as many bytes.
            point = encoded.unwrap()[0] < 0 ? Optional.of(decompress.apply(encoded.unwrap())) : Optional.empty();
        } catch (RuntimeException noPoint) {
            point = Optional.empty();
        }
        P found = point.filter(each -> each.encode().equals(encoded))
                .orElseThrow(() -> new MalformedException("is no point of the curve"));
        if (!found.isInfinity() && !found.isInSubgroup()) {
            throw new MalformedException("is outside the subgroup");
        }
        return found;
    }

    private static <P extends Point> P finite(P point) throws MalformedException {
        if (point.isInfinity()) {
            throw new MalformedException("is the point at infinity");
        }
        return point;
    }
}
