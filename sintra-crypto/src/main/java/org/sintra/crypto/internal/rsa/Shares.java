package org.sintra.crypto.internal.rsa;

import static com.google.common.primitives.Bytes.concat;

import com.google.common.hash.HashCode;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Hashes;
import org.sintra.crypto.internal.ShareLayout;

/**
 * Makes, checks and combines the signature shares under one key.
 *
 * <p>The padded hash becomes a number x with the Jacobi symbol 1, if need be by a factor u^e. A share is x^2s. From k of
 * them, interpolation gives x^4d, and from that follows x^d, because 4 and e have no common factor.
 */
public final class Shares {
    /** Since e = 4a + 1, the root x^d is x / (x^4d)^a. This is 2a, because the shares interpolate to x^2d. */
    private static final BigInteger TWICE_A = Modulus.EXPONENT.shiftRight(1);

    private final PublicValues key;
    private final Modulus modulus;
    private final HashCode keyId;
    private final ShareLayout layout;

    /** The number x that the parties raise to their secrets, and the factor that its root has over the signature. */
    private record Base(BigInteger x, BigInteger surplus) {}

    public Shares(PublicValues key) {
        this.key = key;
        this.modulus = key.modulus();
        this.keyId = HashCode.fromBytes(Hashes.sha256(key.encode()));
        this.layout = new ShareLayout(Format.RSA_SHARE, modulus.bytes() + ShareProof.bytes(modulus));
    }

    public byte[] sign(SecretValue secret, byte[] message) {
        BigInteger x = base(message).x();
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
        if (!isWellFormed(party, share)) {
            return false;
        }
        byte[] body = layout.body(share);
        return new ShareProof(
                        key,
                        keyId,
                        party,
                        base(message).x(),
                        modulus.decode(body, 0).orElseThrow())
                .verify(Arrays.copyOfRange(body, modulus.bytes(), body.length));
    }

    /**
     * Combines the shares of the k lowest parties, and looks at no proof.
     *
     * @throws IllegalArgumentException if a share is malformed, two name one party, or there are too few
     */
    public byte[] assemble(byte[] message, Collection<byte[]> shares) {
        Map<Integer, BigInteger> powers = new TreeMap<>();
        layout.pick(shares, key.threshold())
                .forEach((party, body) -> powers.put(
                        party,
                        modulus.decode(body, 0)
                                .orElseThrow(() -> new IllegalArgumentException("a share is malformed"))));
        Base base = base(message);
        // Only a share that gives a factor of the modulus away has no inverse. It spoils the result like any wrong one.
        return modulus.encode(Interpolation.atZero(modulus, key.threshold(), powers)
                .flatMap(
                        power -> modulus.divide(base.x(), modulus.times(modulus.power(power, TWICE_A), base.surplus())))
                .orElse(BigInteger.ZERO));
    }

    private Base base(byte[] message) {
        BigInteger padded = modulus.pad(message);
        return modulus.jacobi(padded) == 1
                ? new Base(padded, BigInteger.ONE)
                : new Base(modulus.times(padded, modulus.power(key.u(), Modulus.EXPONENT)), key.u());
    }
}
