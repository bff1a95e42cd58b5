package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.bouncycastle.math.ec.ECPoint;

/** One party's share of each of a list of capsules: their bases times its secret, with one proof for them all. */
public final class DecryptionShare {
    private static final String PROOF_DOMAIN = "SINTRA-V01-CipherShare-";

    private final int party;
    private final byte[] encoded;
    private final Map<Capsule, ECPoint> images = new HashMap<>();

    private DecryptionShare(int party, byte[] encoded, List<Capsule> capsules, List<ECPoint> images) {
        this.party = party;
        this.encoded = encoded;
        for (int i = 0; i < capsules.size(); i++) {
            this.images.put(capsules.get(i), images.get(i));
        }
    }

    /** The size of the encoding, for that many capsules. */
    public static int size(int capsules) {
        return layout(capsules).bytes();
    }

    public static DecryptionShare release(SharedKey publicKey, SecretShare key, List<Capsule> capsules) {
        List<ECPoint> images = capsules.stream()
                .map(capsule -> P256.multiplySecret(capsule.base(), key.secret()))
                .toList();
        ShareLayout layout = layout(capsules.size());
        ByteBuffer body = ByteBuffer.allocate(layout.bodyBytes());
        images.forEach(image -> body.put(P256.encodePoint(image)));
        body.put(statement(publicKey, key.party(), capsules, images).prove(key.secret()));
        return new DecryptionShare(key.party(), layout.encode(key.party(), body.array()), capsules, images);
    }

    /** The share in the bytes, which may be any at all, if it is that party's for these capsules in this order. */
    public static Optional<DecryptionShare> verify(
            SharedKey publicKey, int party, List<Capsule> capsules, byte[] bytes) {
        ShareLayout layout = layout(capsules.size());
        if (!publicKey.threshold().includes(party) || !layout.names(party, bytes)) {
            return Optional.empty();
        }
        byte[] body = layout.body(bytes);
        List<ECPoint> images = new ArrayList<>();
        for (int i = 0; i < capsules.size(); i++) {
            Optional<ECPoint> image = P256.decodePoint(body, i * P256.POINT_BYTES);
            if (image.isEmpty()) {
                return Optional.empty();
            }
            images.add(image.get());
        }
        byte[] proof = Arrays.copyOfRange(body, body.length - EqualLogarithms.PROOF_BYTES, body.length);
        return statement(publicKey, party, capsules, images).verify(proof)
                ? Optional.of(new DecryptionShare(party, layout.encode(party, body), capsules, images))
                : Optional.empty();
    }

    /** The capsule's key, from the shares of the k lowest-numbered parties. */
    public static byte[] combine(Threshold threshold, Capsule capsule, List<DecryptionShare> shares) {
        NavigableMap<Integer, ECPoint> images = new TreeMap<>();
        for (DecryptionShare share : shares) {
            ECPoint image = share.images.get(capsule);
            if (image == null) {
                throw new IllegalArgumentException("the share of party " + share.party + " is for other ciphertexts");
            }
            checkArgument(images.put(share.party, image) == null, "two shares name party %s", share.party);
        }
        return capsule.open(Shamir.interpolate(threshold.lowest(images)));
    }

    public int party() {
        return party;
    }

    public byte[] encode() {
        return encoded.clone();
    }

    private static ShareLayout layout(int capsules) {
        return new ShareLayout(Format.CIPHER_SHARE, capsules * P256.POINT_BYTES + EqualLogarithms.PROOF_BYTES);
    }

    /**
     * The context holds a hash of the whole list. RFC 9497 draws each weight from the context and one pair alone, so
     * under a fixed context a party could search each place of a long list by itself for errors that cancel out, which
     * Wagner's generalised birthday algorithm does in feasible time.
     */
    private static EqualLogarithms statement(
            SharedKey publicKey, int party, List<Capsule> capsules, List<ECPoint> images) {
        Hasher list = Hashing.sha256().newHasher();
        capsules.forEach(capsule -> list.putBytes(capsule.encode()));
        images.forEach(image -> list.putBytes(P256.encodePoint(image)));
        byte[] context = (PROOF_DOMAIN + party + "-" + list.hash()).getBytes(UTF_8);
        return new EqualLogarithms(
                context,
                publicKey.keyOf(party),
                capsules.stream().map(Capsule::base).toList(),
                images);
    }
}
