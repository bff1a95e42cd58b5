package org.sintra.crypto;

import java.security.InvalidKeyException;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/**
 * A public Ed25519 key (RFC 8032), known to be a point of prime order. It is immutable and thread-safe.
 *
 * <p>Ed25519 libraries disagree about some signatures that a dishonest signer can craft. Parties that must reach the
 * same verdict must therefore all verify with this class.
 */
public final class VerifyingKey {
    private final Ed25519.PublicPoint point;
    private final byte[] encoded = new byte[Ed25519.PUBLIC_KEY_SIZE];

    VerifyingKey(Ed25519.PublicPoint point) {
        this.point = point;
        Ed25519.encodePublicPoint(point, encoded, 0);
    }

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws InvalidKeyException unless the bytes are the canonical encoding of a point of prime order
     */
    public static VerifyingKey decode(byte[] encoded) throws InvalidKeyException {
        if (encoded.length != Ed25519.PUBLIC_KEY_SIZE) {
            throw new InvalidKeyException("a verifying key has 32 bytes, not " + encoded.length);
        }
        Ed25519.PublicPoint point = Ed25519.validatePublicKeyFullExport(encoded, 0);
        if (point == null) {
            throw new InvalidKeyException("the verifying key is not an Ed25519 point of prime order");
        }
        return new VerifyingKey(point);
    }

    /** The 32 bytes of RFC 8032. */
    public byte[] encode() {
        return encoded.clone();
    }

    /** Whether this key's holder signed the message. Any other bytes, of any length, give false. */
    public boolean verify(byte[] message, byte[] signature) {
        return signature.length == Ed25519.SIGNATURE_SIZE
                && Ed25519.verify(signature, 0, point, message, 0, message.length);
    }

    /** Checks the Ed25519ctx signature at that offset. */
    boolean verify(byte[] context, byte[] message, byte[] signatures, int offset) {
        return Ed25519.verify(signatures, offset, point, context, message, 0, message.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VerifyingKey key && Arrays.equals(encoded, key.encoded);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(encoded);
    }

    @Override
    public String toString() {
        return "VerifyingKey[" + HexFormat.of().formatHex(encoded) + "]";
    }
}
