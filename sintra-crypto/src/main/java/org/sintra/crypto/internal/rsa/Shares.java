package org.sintra.crypto.internal.rsa;

import static com.google.common.primitives.Bytes.concat;

import com.google.common.hash.HashCode;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Hashes;
import org.sintra.crypto.internal.ShareLayout;

/**
 * Makes, checks and combines the signature shares under one key.
 *
 * <p>The padded hash becomes a number x with the Jacobi symbol 1, if need be by a factor u^e. A share is x^2s. From k of
 * them, interpolation gives x^4md for the key's scale m, and from that follows x^d, because 4m and e have no common factor.
 */
public final class Shares {

    private final PublicValues key;
    private final Modulus modulus;
    private final HashCode keyId;
    private final ShareLayout layout;

    /** With 4ma + 1 = eb, the root x^d is x^b / (x^4md)^a. This is 2a, because the shares interpolate to x^2md. */
    private final BigInteger twiceA;

    private final BigInteger b;

    /** The number x that the parties raise to their secrets, and the factor that its root has over the signature. */
    private record Base(BigInteger x, BigInteger surplus) {}

    public Shares(PublicValues key) {
        this.key = key;
        this.modulus = key.modulus();
        this.keyId = HashCode.fromBytes(Hashes.sha256(key.encode()));
        this.layout = new ShareLayout(Format.RSA_SHARE, modulus.bytes() + ShareProof.bytes(key));
        BigInteger fourM = key.scale().shiftLeft(2);
        BigInteger a = fourM.negate().modInverse(Modulus.EXPONENT);
        this.twiceA = a.shiftLeft(1);
        this.b = fourM.multiply(a).add(BigInteger.ONE).divide(Modulus.EXPONENT);
    }

    public PublicValues key() {
        return key;
    }

    public byte[] sign(SecretValue secret, byte[] message) {
        return sign(secret, Modulus.digestOf(message));
    }

    public byte[] sign(SecretValue secret, HashCode digest) {
        BigInteger x = base(digest).x();
        BigInteger share = modulus.power(modulus.times(x, x), secret.exponent());
        byte[] proof = new ShareProof(key, keyId, secret.party(), x, share).prove(secret.exponent());
        return layout.encode(secret.party(), concat(modulus.encode(share), proof));
    }

    /** The checks that cost nothing: whether the bytes are laid out as a share of this party. */
    public boolean isWellFormed(int party, byte[] share) {
        return key.threshold().includes(party)
                && layout.names(party, share)
                && modulus.decode(layout.body(share), 0).isPresent();
    }

    public boolean verify(int party, byte[] message, byte[] share) {
        return verify(party, Modulus.digestOf(message), share);
    }

    public boolean verify(int party, HashCode digest, byte[] share) {
        if (!isWellFormed(party, share)) {
            return false;
        }
        byte[] body = layout.body(share);
        return new ShareProof(
                        key,
                        keyId,
                        party,
                        base(digest).x(),
                        modulus.decode(body, 0).orElseThrow())
                .verify(Arrays.copyOfRange(body, modulus.bytes(), body.length));
    }

    /**
     * Combines the shares of the k lowest parties, and looks at no proof.
     *
     * @throws IllegalArgumentException if a share is malformed, two name one party, or there are too few
     */
    public byte[] assemble(byte[] message, Collection<byte[]> shares) {
        return assemble(Modulus.digestOf(message), shares);
    }

    /**
     * Makes the signature from shares that nobody has checked, if k of them are right. Only if its first result is wrong
     * does it check them, each once. It removes those that it finds to be wrong from the map.
     */
    public Optional<byte[]> combine(HashCode digest, Map<Integer, byte[]> byParty) {
        byParty.entrySet().removeIf(share -> !isWellFormed(share.getKey(), share.getValue()));
        Optional<byte[]> signature = signatureFrom(digest, byParty.values());
        if (signature.isEmpty() && byParty.size() >= key.threshold().needed()) {
            byParty.entrySet().removeIf(share -> !verify(share.getKey(), digest, share.getValue()));
            signature = signatureFrom(digest, byParty.values());
        }
        return signature;
    }

    /** The signature, unless there are too few shares or a wrong one spoils it. */
    public Optional<byte[]> signatureFrom(HashCode digest, Collection<byte[]> wellFormed) {
        return wellFormed.size() < key.threshold().needed()
                ? Optional.empty()
                : Optional.of(assemble(digest, wellFormed)).filter(signature -> modulus.verify(digest, signature));
    }

    private byte[] assemble(HashCode digest, Collection<byte[]> shares) {
        Map<Integer, BigInteger> powers = new TreeMap<>();
        layout.pick(shares, key.threshold())
                .forEach((party, body) -> powers.put(
                        party,
                        modulus.decode(body, 0)
                                .orElseThrow(() -> new IllegalArgumentException("a share is malformed"))));
        Base base = base(digest);
        // Only a share that gives a factor of the modulus away has no inverse. It spoils the result like any wrong one.
        return modulus.encode(Interpolation.atZero(modulus, key.threshold(), powers)
                .flatMap(power -> modulus.divide(
                        modulus.power(base.x(), b), modulus.times(modulus.power(power, twiceA), base.surplus())))
                .orElse(BigInteger.ZERO));
    }

    private Base base(HashCode digest) {
        BigInteger padded = modulus.pad(digest);
        return modulus.jacobi(padded) == 1
                ? new Base(padded, BigInteger.ONE)
                : new Base(modulus.times(padded, modulus.power(key.u(), Modulus.EXPONENT)), key.u());
    }
}
