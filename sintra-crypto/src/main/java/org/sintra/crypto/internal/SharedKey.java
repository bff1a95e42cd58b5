package org.sintra.crypto.internal;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.primitives.Bytes.concat;

import com.google.common.collect.ImmutableList;
import java.nio.ByteBuffer;
import java.security.InvalidKeyException;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECPoint;

/**
 * The public side of a {@link Shamir} sharing: the generator times each coefficient. The parties' keys are computed from
 * these, so no encoding can describe keys of which two sets of k would disagree about the secret.
 */
public final class SharedKey {
    private static final int HEADER_BYTES = 3;

    private final Threshold threshold;
    private final ImmutableList<ECPoint> commitments;
    private final ImmutableList<ECPoint> partyKeys;

    public SharedKey(Threshold threshold, ImmutableList<ECPoint> commitments) {
        this.threshold = threshold;
        this.commitments = commitments;
        this.partyKeys = IntStream.range(0, threshold.parties())
                .mapToObj(party -> evaluate(commitments, party))
                .collect(toImmutableList());
    }

    public static SharedKey decode(Format format, byte[] encoded) throws InvalidKeyException {
        if (encoded.length < HEADER_BYTES || !format.marks(encoded)) {
            throw new InvalidKeyException("the bytes are not a public key of this scheme and version");
        }
        int parties = Byte.toUnsignedInt(encoded[1]);
        int needed = Byte.toUnsignedInt(encoded[2]);
        if (needed == 0 || needed > parties || encoded.length != HEADER_BYTES + needed * P256.POINT_BYTES) {
            throw new InvalidKeyException("the public key's size, parties and threshold do not fit together");
        }
        ImmutableList.Builder<ECPoint> commitments = ImmutableList.builder();
        for (int offset = HEADER_BYTES; offset < encoded.length; offset += P256.POINT_BYTES) {
            commitments.add(P256.decodePoint(encoded, offset)
                    .orElseThrow(() -> new InvalidKeyException("the public key has a point that is not on P-256")));
        }
        // A faulty party can make its own share zero in a refresh. No proof holds for such a share.
        return new SharedKey(new Threshold(parties, needed), commitments.build());
    }

    public byte[] encode(Format format) {
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + commitments.size() * P256.POINT_BYTES);
        out.put(format.tag()).put((byte) threshold.parties()).put((byte) threshold.needed());
        commitments.forEach(commitment -> out.put(P256.encodePoint(commitment)));
        return out.array();
    }

    public Threshold threshold() {
        return threshold;
    }

    /** The generator times the secret. */
    public ECPoint jointKey() {
        return commitments.get(0);
    }

    /** Names the secret, however it is shared. */
    public byte[] id(Format format) {
        return Hashes.sha256(concat(new byte[] {format.tag()}, P256.encodePoint(jointKey())));
    }

    /** The generator times the party's share. */
    public ECPoint keyOf(int party) {
        return partyKeys.get(party);
    }

    private static ECPoint evaluate(ImmutableList<ECPoint> commitments, int party) {
        ECPoint value = P256.GENERATOR.getCurve().getInfinity();
        for (ECPoint commitment : commitments.reverse()) {
            // Plain doubling and adding: a table would not pay for a factor of at most eight bits.
            value = ECAlgorithms.referenceMultiply(value, Shamir.place(party)).add(commitment);
        }
        return value.normalize();
    }
}
