package org.sintra.crypto;

import java.security.InvalidKeyException;
import java.security.SecureRandom;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** A secret Ed25519 key (RFC 8032). It is immutable and thread-safe, and only {@link #encode} reveals it. */
public final class SigningKey {
    private final byte[] secret;
    private final VerifyingKey verifyingKey;

    private SigningKey(byte[] secret) {
        this.secret = secret;
        this.verifyingKey = new VerifyingKey(Ed25519.generatePublicKey(secret, 0));
    }

    /** Draws a key from the given source and no other. */
    public static SigningKey generate(SecureRandom random) {
        byte[] secret = new byte[Ed25519.SECRET_KEY_SIZE];
        Ed25519.generatePrivateKey(random, secret);
        return new SigningKey(secret);
    }

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws InvalidKeyException unless there are 32 bytes
     */
    public static SigningKey decode(byte[] encoded) throws InvalidKeyException {
        if (encoded.length != Ed25519.SECRET_KEY_SIZE) {
            throw new InvalidKeyException("a signing key has 32 bytes, not " + encoded.length);
        }
        return new SigningKey(encoded.clone());
    }

    /** The 32 secret bytes of RFC 8032. */
    public byte[] encode() {
        return secret.clone();
    }

    /** The public key that checks this key's signatures. */
    public VerifyingKey verifyingKey() {
        return verifyingKey;
    }

    /** The 64-byte signature of the message. The same message always gets the same one. */
    public byte[] sign(byte[] message) {
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        byte[] stable = stableCopy(message);
        Ed25519.sign(secret, 0, verifyingKey.encode(), 0, stable, 0, stable.length, signature, 0);
        return signature;
    }

    /** Signs with Ed25519ctx, so that the result holds neither in another context nor as a plain signature. */
    byte[] sign(byte[] context, byte[] message) {
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        byte[] stable = stableCopy(message);
        Ed25519.sign(secret, 0, verifyingKey.encode(), 0, context, stable, 0, stable.length, signature, 0);
        return signature;
    }

    @Override
    public String toString() {
        return "SigningKey[for " + verifyingKey + "]";
    }

    /** Ed25519 reads the message twice. If it changed in between, a nonce would be reused and give the key away. */
    private static byte[] stableCopy(byte[] message) {
        return message.clone();
    }
}
