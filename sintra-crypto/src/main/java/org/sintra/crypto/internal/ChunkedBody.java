package org.sintra.crypto.internal;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The body of a ciphertext: AES-256-GCM in the STREAM construction of Hoang, Reyhanitabar, Rogaway and Vizár. A chunk's
 * nonce holds its number and whether it is the last, so chunks cannot be moved, dropped or added. The last chunk is the
 * one that is not full, and may be empty. Nonces repeat from body to body, so a key must seal only one.
 */
public final class ChunkedBody {
    public static final int KEY_BYTES = 32;
    public static final int CHUNK_BYTES = 16 * 1024;
    public static final int TAG_BYTES = 16;

    private static final int SEALED_CHUNK_BYTES = CHUNK_BYTES + TAG_BYTES;
    private static final int NONCE_BYTES = 12;
    private static final String TRANSFORMATION = "AES/GCM/NoPadding";

    /**
     * The JDK uses the processor's AES instructions only once its GCM has been called thousands of times. Slices get it
     * there early. They do nothing when opening, where it gathers the whole chunk before it starts.
     */
    private static final int SLICE_BYTES = 1024;

    private final SecretKeySpec key;
    private final Cipher cipher;
    private final Hasher digest = Hashing.sha256().newHasher().putByte(Format.CIPHER_BODY.tag());
    private final byte[] plain = new byte[CHUNK_BYTES];
    private final byte[] sealed = new byte[SEALED_CHUNK_BYTES];

    private ChunkedBody(byte[] key) throws GeneralSecurityException {
        this.key = new SecretKeySpec(key, "AES");
        this.cipher = Cipher.getInstance(TRANSFORMATION);
    }

    /** The size of the body for a plaintext of that size. */
    public static long size(long plaintextBytes) {
        return 1 + plaintextBytes + (plaintextBytes / CHUNK_BYTES + 1) * TAG_BYTES;
    }

    /** Encrypts to the end of the input, and returns the SHA-256 of what it wrote. */
    public static byte[] seal(byte[] key, InputStream plaintext, OutputStream body) throws IOException {
        try {
            return new ChunkedBody(key).sealChunks(plaintext, body);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK's AES-256-GCM does not work", e);
        }
    }

    /** Decrypts to the end of the input. The last chunk is written only if the whole body has that SHA-256. */
    public static void open(byte[] key, byte[] bodyDigest, InputStream body, OutputStream plaintext)
            throws IOException, AEADBadTagException {
        try {
            new ChunkedBody(key).openChunks(bodyDigest, body, plaintext);
        } catch (AEADBadTagException refused) {
            throw refused;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK's AES-256-GCM does not work", e);
        }
    }

    /** Decrypts a body whose SHA-256 the caller has checked, straight into an array of the right size. */
    public static Optional<byte[]> open(byte[] key, byte[] body) {
        int chunks = (body.length - 1) / SEALED_CHUNK_BYTES + 1;
        if (!Format.CIPHER_BODY.marks(body) || (body.length - 1) % SEALED_CHUNK_BYTES < TAG_BYTES) {
            return Optional.empty();
        }
        byte[] plaintext = new byte[body.length - 1 - chunks * TAG_BYTES];
        try {
            Cipher cipher = Cipher.getInstance(TRANSFORMATION);
            SecretKeySpec aes = new SecretKeySpec(key, "AES");
            for (int chunk = 0; chunk < chunks; chunk++) {
                int offset = 1 + chunk * SEALED_CHUNK_BYTES;
                cipher.init(Cipher.DECRYPT_MODE, aes, nonce(chunk, chunk == chunks - 1));
                cipher.doFinal(
                        body,
                        offset,
                        Math.min(SEALED_CHUNK_BYTES, body.length - offset),
                        plaintext,
                        chunk * CHUNK_BYTES);
            }
            return Optional.of(plaintext);
        } catch (AEADBadTagException refused) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK's AES-256-GCM does not work", e);
        }
    }

    private byte[] sealChunks(InputStream in, OutputStream out) throws IOException, GeneralSecurityException {
        out.write(Format.CIPHER_BODY.tag());
        boolean last = false;
        for (long chunk = 0; !last; chunk++) {
            int length = in.readNBytes(plain, 0, plain.length);
            last = length < plain.length;
            cipher.init(Cipher.ENCRYPT_MODE, key, nonce(chunk, last));
            int size = 0;
            for (int offset = 0; offset < length; offset += SLICE_BYTES) {
                size += cipher.update(plain, offset, Math.min(SLICE_BYTES, length - offset), sealed, size);
            }
            size += cipher.doFinal(sealed, size);
            digest.putBytes(sealed, 0, size);
            out.write(sealed, 0, size);
        }
        return digest.hash().asBytes();
    }

    private void openChunks(byte[] bodyDigest, InputStream in, OutputStream out)
            throws IOException, GeneralSecurityException {
        if (!Format.CIPHER_BODY.marks(in.readNBytes(1))) {
            throw new AEADBadTagException("the bytes are not a ciphertext's body of this version");
        }
        boolean last = false;
        for (long chunk = 0; !last; chunk++) {
            int size = in.readNBytes(sealed, 0, sealed.length);
            last = size < sealed.length;
            int length = openChunk(chunk, last, size);
            digest.putBytes(sealed, 0, size);
            // Whoever knows the key can make other bodies with good tags.
            if (last && !MessageDigest.isEqual(digest.hash().asBytes(), bodyDigest)) {
                throw new AEADBadTagException("the body is not the one that its header names");
            }
            out.write(plain, 0, length);
        }
    }

    private int openChunk(long chunk, boolean last, int size) throws GeneralSecurityException {
        if (size < TAG_BYTES) {
            throw new AEADBadTagException("the body is cut short at chunk " + chunk);
        }
        cipher.init(Cipher.DECRYPT_MODE, key, nonce(chunk, last));
        try {
            return cipher.doFinal(sealed, 0, size, plain, 0);
        } catch (AEADBadTagException mismatch) {
            throw new AEADBadTagException("chunk " + chunk
                    + " of the body does not open: it was changed, moved, cut or extended, or has another key");
        }
    }

    private static GCMParameterSpec nonce(long chunk, boolean last) {
        ByteBuffer nonce = ByteBuffer.allocate(NONCE_BYTES).putLong(chunk).putInt(last ? 1 : 0);
        return new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce.array());
    }
}
