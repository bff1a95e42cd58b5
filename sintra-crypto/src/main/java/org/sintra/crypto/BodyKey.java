package org.sintra.crypto;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import org.sintra.crypto.internal.ChunkedBody;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Hashes;

/**
 * The key to the body of one ciphertext, from {@link ThresholdCipher#combine}. It opens no other body, not even one
 * made by someone who knows the key. It is immutable and thread-safe, and only {@link #encode} reveals it.
 */
public final class BodyKey {
    /** The size of the encoding. */
    public static final int BYTES = 1 + ChunkedBody.KEY_BYTES + Hashes.SHA256_BYTES;

    private final byte[] key;
    private final byte[] bodyDigest;

    BodyKey(byte[] key, byte[] bodyDigest) {
        this.key = key;
        this.bodyDigest = bodyDigest;
    }

    /**
     * Reads what {@link #encode} wrote. <b>Nothing here shows that the key came from a header:</b> the sender of a body
     * can make it open under a second key too, to another plaintext. Decode only keys from a source that you trust.
     *
     * @throws InvalidKeyException if the bytes are no body key
     */
    public static BodyKey decode(byte[] encoded) throws InvalidKeyException {
        if (encoded.length != BYTES || !Format.BODY_KEY.marks(encoded)) {
            throw new InvalidKeyException("the bytes are not a body key of this version");
        }
        int digest = 1 + ChunkedBody.KEY_BYTES;
        return new BodyKey(Arrays.copyOfRange(encoded, 1, digest), Arrays.copyOfRange(encoded, digest, BYTES));
    }

    /** The key and the SHA-256 of its body. */
    public byte[] encode() {
        return ByteBuffer.allocate(BYTES)
                .put(Format.BODY_KEY.tag())
                .put(key)
                .put(bodyDigest)
                .array();
    }

    /**
     * The plaintext, unless the bytes are another body or the sender made one that does not open. Everyone who combined
     * a key from the same header gets the same answer.
     */
    public Optional<byte[]> decrypt(byte[] body) {
        return decrypt(body, Hashes.sha256(body));
    }

    /**
     * Like {@link #decrypt(byte[])}, for a caller that has computed the body's SHA-256 itself, as for checking the
     * header. <b>The digest is taken on trust:</b> with one that is not this body's, whoever knows the key can have
     * another body opened.
     */
    public Optional<byte[]> decrypt(byte[] body, byte[] digest) {
        return MessageDigest.isEqual(digest, bodyDigest) ? ChunkedBody.open(key, body) : Optional.empty();
    }

    /**
     * Decrypts to the end of the input in constant memory, and neither flushes nor closes a stream. Each chunk is
     * written once its tag holds, but only a normal return shows that the body was whole and the right one: <b>if this
     * throws, discard what it wrote.</b>
     *
     * @throws AEADBadTagException if the body was changed, cut, extended or reordered, or does not belong to this key
     */
    public void decrypt(InputStream body, OutputStream plaintext) throws IOException, AEADBadTagException {
        ChunkedBody.open(key, bodyDigest, body, plaintext);
    }

    @Override
    public String toString() {
        return "BodyKey[secret]";
    }
}
