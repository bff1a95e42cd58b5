package org.sintra.internal.keys;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * The body of a locked {@code secret.keys}: the whole unlocked file under AES-256-GCM. So the keys' format and the lock's
 * have versions of their own.
 */
record LockedKeys(Stretching stretching, Bytes nonce, Bytes ciphertext) {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;

    static LockedKeys lock(byte[] content, Stretching stretching, SecretKey key, SecureRandom random) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            byte[] ciphertext = gcm(Cipher.ENCRYPT_MODE, key, nonce).doFinal(content);
            return new LockedKeys(stretching, Bytes.wrap(nonce), Bytes.wrap(ciphertext));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK's AES-256-GCM does not work", e);
        }
    }

    static LockedKeys decode(Decoder in) throws MalformedException {
        LockedKeys locked = new LockedKeys(Stretching.decode(in), in.fixed(NONCE_BYTES), in.bytes(KeyFile.MAX_BYTES));
        if (locked.ciphertext.size() < TAG_BYTES) {
            throw new MalformedException("the ciphertext has no tag");
        }
        return locked;
    }

    byte[] encode() {
        Encoder out = new Encoder();
        stretching.encode(out);
        return out.fixed(nonce).bytes(ciphertext).toBytes().unwrap();
    }

    /** What was locked, if this is its key. */
    Optional<byte[]> unlock(SecretKey key) {
        try {
            return Optional.of(gcm(Cipher.DECRYPT_MODE, key, nonce.unwrap()).doFinal(ciphertext.unwrap()));
        } catch (AEADBadTagException wrongKey) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK's AES-256-GCM does not work", e);
        }
    }

    private static Cipher gcm(int mode, SecretKey key, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        return cipher;
    }
}
