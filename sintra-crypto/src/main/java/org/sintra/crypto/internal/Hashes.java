package org.sintra.crypto.internal;

import com.google.common.hash.Hashing;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.hash2curve.MessageExpansion;
import org.bouncycastle.crypto.hash2curve.impl.XmdMessageExpansion;

/** Hashing to bytes. */
public final class Hashes {
    /** RFC 9380 expands to at most 255 blocks of the hash. */
    public static final int MAX_EXPANDED_BYTES = 255 * 32;

    public static final int SHA256_BYTES = 32;

    static final int SECURITY_BITS = 128;

    private static final MessageExpansion XMD = new XmdMessageExpansion(new SHA256Digest(), SECURITY_BITS);

    private Hashes() {}

    public static byte[] sha256(byte[] message) {
        return Hashing.sha256().hashBytes(message).asBytes();
    }

    /** RFC 9380's {@code expand_message_xmd} with SHA-256, for a domain tag of at most 255 bytes. */
    public static byte[] expand(byte[] message, byte[] domain, int length) {
        return XMD.expandMessage(message, domain, length);
    }
}
