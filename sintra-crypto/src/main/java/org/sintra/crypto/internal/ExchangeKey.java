package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.crypto.hpke.HPKEContextWithEncapsulation;
import org.bouncycastle.math.ec.rfc7748.X25519;

/** A secret X25519 key. It agrees on keys with others, and opens what was sealed to it with HPKE (RFC 9180). */
public final class ExchangeKey {
    /** The size of a secret or a public key. */
    public static final int BYTES = X25519.POINT_SIZE;

    private static final byte[] PAIR_DOMAIN = "SINTRA-V01-PairKey".getBytes(UTF_8);
    private static final byte[] NO_DATA = {};

    private final byte[] secret;
    private final byte[] publicKey = new byte[BYTES];

    /** Any 32 random bytes are a key. */
    public ExchangeKey(byte[] secret) {
        checkArgument(secret.length == BYTES, "an exchange key has %s bytes", BYTES);
        this.secret = secret.clone();
        X25519.generatePublicKey(this.secret, 0, publicKey, 0);
    }

    /** False for the few points of small order, with which every secret gives the same result. */
    public static boolean isPublicKey(byte[] key) {
        return key.length == BYTES && X25519.calculateAgreement(new byte[BYTES], 0, key, 0, new byte[BYTES], 0);
    }

    /** Encrypts to a public key. The seed must be secret, and is bound to the other arguments here. */
    public static byte[] seal(byte[] recipient, byte[] context, byte[] plaintext, byte[] seed) {
        HPKE suite = suite();
        AsymmetricCipherKeyPair ephemeral = suite.deriveKeyPair(
                concat(Hashes.sha256(seed), recipient, Hashes.sha256(context), Hashes.sha256(plaintext)));
        HPKEContextWithEncapsulation sender =
                suite.setupBaseS(suite.deserializePublicKey(recipient), context, ephemeral);
        try {
            return concat(sender.getEncapsulation(), sender.seal(NO_DATA, plaintext));
        } catch (InvalidCipherTextException e) {
            throw new AssertionError("encrypting cannot fail", e);
        }
    }

    /** Empty unless it was sealed to this key, in this context. */
    public Optional<byte[]> open(byte[] context, byte[] sealed) {
        byte[] ephemeral = Arrays.copyOf(sealed, BYTES);
        if (sealed.length < BYTES || !isPublicKey(ephemeral)) {
            return Optional.empty();
        }
        HPKE suite = suite();
        try {
            return Optional.of(suite.setupBaseR(ephemeral, suite.deserializePrivateKey(secret, publicKey), context)
                    .open(NO_DATA, Arrays.copyOfRange(sealed, BYTES, sealed.length)));
        } catch (InvalidCipherTextException e) {
            return Optional.empty();
        }
    }

    /** The 32 bytes that this key's holder and the other's get in this context, and nobody else. */
    public byte[] pairKey(byte[] other, byte[] context) {
        byte[] shared = new byte[BYTES];
        checkArgument(X25519.calculateAgreement(secret, 0, other, 0, shared, 0), "that is no public key");
        return Hashes.expand(concat(shared, context), PAIR_DOMAIN, BYTES);
    }

    public byte[] publicKey() {
        return publicKey.clone();
    }

    public byte[] encode() {
        return secret.clone();
    }

    private static HPKE suite() {
        return new HPKE(HPKE.mode_base, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_CHACHA20_POLY1305);
    }
}
