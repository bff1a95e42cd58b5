package org.sintra.internal.wire;

import static com.google.common.base.Preconditions.checkArgument;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A SHA-256 digest. */
public record Hash(Bytes bytes) {
    public static final int BYTES = 32;

    public Hash {
        checkArgument(bytes.size() == BYTES, "a hash has %s bytes, not %s", BYTES, bytes.size());
    }

    /** Hashes the parts one after the other; the caller sees to it that their borders are unambiguous. */
    public static Hash of(Bytes... parts) {
        try {
            MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
            for (Bytes part : parts) {
                sha256.update(part.unwrap());
            }
            return new Hash(Bytes.wrap(sha256.digest()));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }

    @Override
    public String toString() {
        return bytes.toString();
    }
}
