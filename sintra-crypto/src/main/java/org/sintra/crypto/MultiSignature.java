package org.sintra.crypto;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Hashes;
import org.sintra.crypto.internal.ShareLayout;
import org.sintra.crypto.internal.Threshold;

/**
 * A threshold signature that is a list of k Ed25519 signatures. It needs no dealer and signs fast; in return a
 * certificate grows by 64 bytes, and its check by one verification, for each signer.
 *
 * <p>A share holds only under these keys, in this order, with this threshold, and is never a plain signature; so one
 * {@link SigningKey} can serve several schemes and sign on its own too. A certificate has one layout: a format byte, a
 * bit for each party, and the signatures of exactly k of them in order.
 */
public final class MultiSignature implements ThresholdSignature {
    private static final String DOMAIN = "SINTRA-V01-MultiSignature";
    private static final ShareLayout SHARE = new ShareLayout(Format.MULTI_SIGNATURE_SHARE, Ed25519.SIGNATURE_SIZE);
    private static final int SIGNERS_OFFSET = 1;

    private final ImmutableList<VerifyingKey> keys;
    private final Threshold threshold;
    private final byte[] context;

    /**
     * The scheme in which party i holds the i-th key.
     *
     * @throws IllegalArgumentException unless there are 1 to 255 keys, all different, and the threshold is from 1 to
     *     their number
     */
    public MultiSignature(List<VerifyingKey> keys, int threshold) {
        this.keys = ImmutableList.copyOf(keys);
        this.threshold = new Threshold(this.keys.size(), threshold);
        checkArgument(Set.copyOf(this.keys).size() == this.keys.size(), "two parties have the same key");
        this.context = context(this.keys, threshold);
    }

    /**
     * The signer of the party that holds this key.
     *
     * @throws IllegalArgumentException if no party does
     */
    public Signer signer(SigningKey key) {
        int party = keys.indexOf(key.verifyingKey());
        checkArgument(party >= 0, "the key belongs to no party of this scheme");
        return new MultiSigner(this, party, key);
    }

    @Override
    public int parties() {
        return threshold.parties();
    }

    @Override
    public int threshold() {
        return threshold.needed();
    }

    @Override
    public boolean verifyShare(int party, byte[] message, byte[] share) {
        return threshold.includes(party)
                && SHARE.names(party, share)
                && keys.get(party).verify(context, message, SHARE.body(share), 0);
    }

    @Override
    public byte[] assemble(byte[] message, Collection<byte[]> shares) {
        SortedMap<Integer, byte[]> signatures = SHARE.pick(shares, threshold);
        BitSet signers = new BitSet();
        signatures.keySet().forEach(signers::set);
        ByteBuffer out = ByteBuffer.allocate(certificateBytes());
        out.put(Format.MULTI_SIGNATURE.tag()).put(signers.toByteArray()).position(signaturesOffset());
        signatures.values().forEach(out::put);
        return out.array();
    }

    @Override
    public boolean verify(byte[] message, byte[] certificate) {
        if (certificate.length != certificateBytes() || !Format.MULTI_SIGNATURE.marks(certificate)) {
            return false;
        }
        BitSet signers = BitSet.valueOf(Arrays.copyOfRange(certificate, SIGNERS_OFFSET, signaturesOffset()));
        if (signers.cardinality() != threshold() || signers.length() > parties()) {
            return false;
        }
        int offset = signaturesOffset();
        for (int party : signers.stream().toArray()) {
            if (!keys.get(party).verify(context, message, certificate, offset)) {
                return false;
            }
            offset += Ed25519.SIGNATURE_SIZE;
        }
        return true;
    }

    @Override
    public String toString() {
        return "MultiSignature[" + threshold + "]";
    }

    byte[] share(int party, SigningKey key, byte[] message) {
        return SHARE.encode(party, key.sign(context, message));
    }

    private int signaturesOffset() {
        return SIGNERS_OFFSET + (parties() + Byte.SIZE - 1) / Byte.SIZE;
    }

    private int certificateBytes() {
        return signaturesOffset() + threshold() * Ed25519.SIGNATURE_SIZE;
    }

    private static byte[] context(List<VerifyingKey> keys, int threshold) {
        byte[] domain = DOMAIN.getBytes(UTF_8);
        ByteBuffer scheme = ByteBuffer.allocate(domain.length + 1 + keys.size() * Ed25519.PUBLIC_KEY_SIZE);
        scheme.put(domain).put((byte) threshold);
        keys.forEach(key -> scheme.put(key.encode()));
        return Hashes.sha256(scheme.array());
    }
}
