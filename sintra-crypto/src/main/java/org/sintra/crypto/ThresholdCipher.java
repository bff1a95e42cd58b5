package org.sintra.crypto;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.primitives.Bytes.concat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.InvalidKeyException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.crypto.internal.Capsule;
import org.sintra.crypto.internal.ChunkedBody;
import org.sintra.crypto.internal.DecryptionShare;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Hashes;
import org.sintra.crypto.internal.SecretShare;
import org.sintra.crypto.internal.Shamir;
import org.sintra.crypto.internal.SharedKey;
import org.sintra.crypto.internal.Threshold;

/**
 * The public side of Shoup and Gennaro's threshold cipher TDH2, on P-256. Anyone can encrypt under a <i>label</i>, and
 * any k of n parties can decrypt by releasing a share each. Parties are numbered from 0. Instances of this class and of
 * those within it are immutable and thread-safe.
 *
 * <ul>
 *   <li><b>Secret:</b> who holds t &lt; k keys learns only a plaintext's length until k−t other parties have released
 *       their shares of it, whatever else they decrypt. This rests on the decisional Diffie-Hellman problem, in the
 *       random-oracle model.
 *   <li><b>Bound:</b> a header verifies only under its own cipher, label and body.
 *   <li><b>Consistent:</b> any k shares give the same result, even if the sender was dishonest.
 *   <li><b>Robust:</b> each share proves that it is right, so a wrong one is told apart on its own.
 * </ul>
 *
 * <p>The <i>body</i> is the plaintext under a fresh AES-256-GCM key, and the <i>header</i> is that key under TDH2. To
 * decrypt: {@link #verifyHeader}, {@link #release}, {@link #verifyShare}, {@link #combine}, {@link BodyKey#decrypt}.
 */
public final class ThresholdCipher {
    /** The size of every header. */
    public static final int HEADER_BYTES = Capsule.BYTES;

    /** The most headers that one share covers. */
    public static final int MAX_HEADERS = 16_384;

    private final SharedKey publicKey;
    private final byte[] id;

    /** A new cipher with all its secret keys. It is immutable. */
    public static final class Dealing {
        private final ThresholdCipher cipher;
        private final List<CipherKey> keys;

        Dealing(ThresholdCipher cipher, List<CipherKey> keys) {
            this.cipher = cipher;
            this.keys = List.copyOf(keys);
        }

        /** What everyone may know. */
        public ThresholdCipher cipher() {
            return cipher;
        }

        /** The secret keys, of which the i-th is for party i alone. */
        public List<CipherKey> keys() {
            return keys;
        }

        @Override
        public String toString() {
            return "Dealing[" + cipher + "]";
        }
    }

    /** A header that is known to hold for its label and body. No share can be released for any other. */
    public static final class Header {
        private final byte[] cipherId;
        private final Capsule capsule;
        private final byte[] bodyDigest;

        private Header(byte[] cipherId, Capsule capsule, byte[] bodyDigest) {
            this.cipherId = cipherId;
            this.capsule = capsule;
            this.bodyDigest = bodyDigest;
        }

        /** The bytes that {@link ThresholdCipher#verifyHeader} reads. */
        public byte[] encode() {
            return capsule.encode();
        }

        /** The SHA-256 of the body. */
        public byte[] bodyDigest() {
            return bodyDigest.clone();
        }
    }

    /** One party's share of a list of headers, known to be right. */
    public static final class Share {
        private final DecryptionShare share;

        private Share(DecryptionShare share) {
            this.share = share;
        }

        /** The party that released it, from 0. */
        public int party() {
            return share.party();
        }

        /** The bytes that {@link ThresholdCipher#verifyShare} reads. */
        public byte[] encode() {
            return share.encode();
        }
    }

    private ThresholdCipher(SharedKey publicKey) {
        this.publicKey = publicKey;
        this.id = publicKey.id(Format.CIPHER_PUBLIC_KEY);
    }

    /**
     * Draws a cipher from the given source and no other. The caller sees every key, and so can decrypt everything.
     *
     * @throws IllegalArgumentException unless 1 ≤ threshold ≤ parties ≤ 255
     */
    public static Dealing deal(int parties, int threshold, SecureRandom random) {
        Shamir sharing = new Shamir(new Threshold(parties, threshold), random);
        return new Dealing(
                new ThresholdCipher(sharing.publicKey()),
                IntStream.range(0, parties)
                        .mapToObj(party -> new CipherKey(new SecretShare(party, sharing.share(party))))
                        .toList());
    }

    /**
     * Reads what {@link #encode} wrote. Whatever it accepts is consistent, even if the dealer was dishonest.
     *
     * @throws InvalidKeyException if the bytes are no cipher's public key
     */
    public static ThresholdCipher decode(byte[] encoded) throws InvalidKeyException {
        return new ThresholdCipher(SharedKey.decode(Format.CIPHER_PUBLIC_KEY, encoded));
    }

    /** The size of the body for a plaintext of that size: 17 bytes more, and 16 for each full 16 KiB. */
    public static long bodyBytes(long plaintextBytes) {
        checkArgument(plaintextBytes >= 0, "a plaintext cannot have %s bytes", plaintextBytes);
        return ChunkedBody.size(plaintextBytes);
    }

    /** The size of a share of that many headers: 66 bytes, and 33 for each. */
    public static int shareBytes(int headers) {
        checkCount(headers);
        return DecryptionShare.size(headers);
    }

    /** The public key, with n and k. */
    public byte[] encode() {
        return publicKey.encode(Format.CIPHER_PUBLIC_KEY);
    }

    /** The number of parties, n. */
    public int parties() {
        return publicKey.threshold().parties();
    }

    /** The number of shares that decrypt, k. */
    public int threshold() {
        return publicKey.threshold().needed();
    }

    /** Whether the key was dealt with this cipher. */
    public boolean accepts(CipherKey key) {
        return key.share().belongsTo(publicKey);
    }

    /** Encrypts under a label, which is neither hidden nor included: whoever decrypts must know it. */
    public Ciphertext encrypt(byte[] label, byte[] plaintext, SecureRandom random) {
        long size = bodyBytes(plaintext.length);
        checkArgument(size < Integer.MAX_VALUE - 8, "the body would not fit in an array; encrypt a stream");
        ByteArrayOutputStream body = new ByteArrayOutputStream((int) size);
        try {
            Header header = encrypt(label, new ByteArrayInputStream(plaintext), body, random);
            return new Ciphertext(header, body.toByteArray());
        } catch (IOException e) {
            throw new AssertionError("arrays do not fail", e);
        }
    }

    /**
     * Encrypts to the end of the input in constant memory, and neither flushes nor closes a stream. The header comes
     * last because it depends on the body.
     */
    public Header encrypt(byte[] label, InputStream plaintext, OutputStream body, SecureRandom random)
            throws IOException {
        byte[] key = new byte[ChunkedBody.KEY_BYTES];
        random.nextBytes(key);
        byte[] digest = ChunkedBody.seal(key, plaintext, body);
        return new Header(id, Capsule.seal(publicKey.jointKey(), key, context(label, digest), random), digest);
    }

    /**
     * The header, if it was made for this cipher, this label and a body with this SHA-256. Any other bytes give nothing.
     * Compute the label and the digest yourself: one taken on a sender's word binds the sender to nothing.
     */
    public Optional<Header> verifyHeader(byte[] label, byte[] header, byte[] bodyDigest) {
        if (bodyDigest.length != Hashes.SHA256_BYTES) {
            return Optional.empty();
        }
        byte[] digest = bodyDigest.clone();
        return Capsule.verify(header, context(label, digest)).map(capsule -> new Header(id, capsule, digest));
    }

    /** Does {@link #verifyHeader} with the SHA-256 of the body. */
    public Optional<Header> verifyCiphertext(byte[] label, byte[] header, byte[] body) {
        return verifyHeader(label, header, Hashes.sha256(body));
    }

    /**
     * The key's share of all the headers, with one proof. The same list always gets the same share.
     *
     * @throws IllegalArgumentException if the key or a header belongs to another cipher, or unless there are 1 to
     *     {@value #MAX_HEADERS} headers
     */
    public Share release(CipherKey key, List<Header> headers) {
        checkArgument(accepts(key), "the key belongs to another cipher");
        return new Share(DecryptionShare.release(publicKey, key.share(), capsules(headers)));
    }

    /** The key's share of a list of one. */
    public Share release(CipherKey key, Header header) {
        return release(key, List.of(header));
    }

    /**
     * The share, if it is that very party's for these headers in this order. Any other party number or bytes give
     * nothing.
     *
     * @throws IllegalArgumentException if a header belongs to another cipher, or unless there are 1 to {@value
     *     #MAX_HEADERS}
     */
    public Optional<Share> verifyShare(int party, List<Header> headers, byte[] share) {
        return DecryptionShare.verify(publicKey, party, capsules(headers), share)
                .map(Share::new);
    }

    /** Verifies the share of a list of one. */
    public Optional<Share> verifyShare(int party, Header header, byte[] share) {
        return verifyShare(party, List.of(header), share);
    }

    /**
     * The key to the header's body. The shares may be of different lists, as long as each list has this header.
     *
     * @throws IllegalArgumentException if the header belongs to another cipher, a share does not cover it, two name the
     *     same party, or there are fewer than k
     */
    public BodyKey combine(Header header, Collection<Share> shares) {
        List<DecryptionShare> given =
                shares.stream().map(checked -> checked.share).toList();
        return new BodyKey(DecryptionShare.combine(publicKey.threshold(), capsule(header), given), header.bodyDigest);
    }

    @Override
    public String toString() {
        return "ThresholdCipher[" + publicKey.threshold() + "]";
    }

    private byte[] context(byte[] label, byte[] bodyDigest) {
        return concat(id, Hashes.sha256(label), bodyDigest);
    }

    private List<Capsule> capsules(List<Header> headers) {
        checkCount(headers.size());
        return headers.stream().map(this::capsule).toList();
    }

    private Capsule capsule(Header header) {
        checkArgument(Arrays.equals(header.cipherId, id), "a header belongs to another cipher");
        return header.capsule;
    }

    private static void checkCount(int headers) {
        checkArgument(
                headers >= 1 && headers <= MAX_HEADERS, "a share covers 1 to %s headers, not %s", MAX_HEADERS, headers);
    }
}
