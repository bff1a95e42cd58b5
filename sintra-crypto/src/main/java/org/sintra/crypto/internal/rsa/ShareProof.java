package org.sintra.crypto.internal.rsa;

import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;
import org.sintra.crypto.internal.Hashes;

/**
 * The proof that a share was made with its party's secret s: v^s is the party's verification key, and (x⁴)^s is the
 * square of the share. Squares are compared because nobody can tell whether the share itself is one. For the same reason the key counts with either sign.
 *
 * @param keyId the hash of all public values
 */
record ShareProof(PublicValues key, HashCode keyId, int party, BigInteger x, BigInteger share) {
    private static final byte[] CHALLENGE_DOMAIN = "SINTRA-V01-RSAShareChallenge".getBytes(UTF_8);
    private static final byte[] NONCE_DOMAIN = "SINTRA-V01-RSAShareNonce".getBytes(UTF_8);
    private static final int CHALLENGE_BYTES = 16;

    /** The response cannot be reduced, so the nonce must be long enough to drown the secret times the challenge. */
    private static final int NONCE_EXTRA_BYTES = 2 * CHALLENGE_BYTES;

    static int bytes(PublicValues key) {
        return CHALLENGE_BYTES + responseBytes(key);
    }

    /** The nonce is a hash of the secret and the whole statement, so none is ever used for two challenges. */
    byte[] prove(BigInteger secret) {
        Modulus modulus = key.modulus();
        BigInteger nonce = new BigInteger(
                1,
                Hashes.expand(
                        concat(BigIntegers.asUnsignedByteArray(secretBytes(key), secret.abs()), statement()),
                        NONCE_DOMAIN,
                        secretBytes(key) + NONCE_EXTRA_BYTES));
        byte[] challenge = challenge(modulus.power(key.v(), nonce), modulus.power(base(), nonce));
        BigInteger response = secret.multiply(new BigInteger(1, challenge)).add(nonce);
        return concat(challenge, BigIntegers.asUnsignedByteArray(responseBytes(key), response));
    }

    boolean verify(byte[] proof) {
        byte[] claimed = Arrays.copyOf(proof, CHALLENGE_BYTES);
        BigInteger challenge = new BigInteger(1, claimed);
        BigInteger response = new BigInteger(1, proof, CHALLENGE_BYTES, responseBytes(key));
        Optional<BigInteger> ofKey = commitment(key.v(), key.verificationKeys().get(party), challenge, response);
        Optional<BigInteger> ofShare = commitment(base(), key.modulus().times(share, share), challenge, response);
        return ofKey.isPresent()
                && ofShare.isPresent()
                && Stream.of(ofKey.get(), key.modulus().value().subtract(ofKey.get()))
                        .anyMatch(either -> Arrays.equals(claimed, challenge(either, ofShare.get())));
    }

    private Optional<BigInteger> commitment(
            BigInteger base, BigInteger image, BigInteger challenge, BigInteger response) {
        Modulus modulus = key.modulus();
        return modulus.divide(modulus.power(base, response), modulus.power(image, challenge));
    }

    private byte[] challenge(BigInteger ofKey, BigInteger ofShare) {
        Modulus modulus = key.modulus();
        return Hashes.expand(
                concat(statement(), modulus.encode(ofKey), modulus.encode(ofShare)), CHALLENGE_DOMAIN, CHALLENGE_BYTES);
    }

    /** Every part has a size that the key fixes. */
    private byte[] statement() {
        return concat(
                keyId.asBytes(),
                new byte[] {(byte) party},
                key.modulus().encode(x),
                key.modulus().encode(share));
    }

    private BigInteger base() {
        return key.modulus().power(x, BigInteger.valueOf(4));
    }

    private static int responseBytes(PublicValues key) {
        return secretBytes(key) + NONCE_EXTRA_BYTES + 1;
    }

    private static int secretBytes(PublicValues key) {
        return (key.secretBits() + 7) / Byte.SIZE;
    }
}
