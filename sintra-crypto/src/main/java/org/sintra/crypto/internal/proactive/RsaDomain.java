package org.sintra.crypto.internal.proactive;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.PublicValues;

/**
 * The squares modulo an RSA key, whose number nobody knows, so that exponents are integers.
 *
 * @param u has the Jacobi symbol −1
 * @param v generates the squares
 */
public record RsaDomain(Modulus modulus, BigInteger u, BigInteger v) implements Domain {
    private record Residue(Modulus modulus, BigInteger value) implements Element {
        @Override
        public Element times(Element other) {
            return new Residue(modulus, modulus.times(value, ((Residue) other).value));
        }

        @Override
        public Element power(BigInteger exponent) {
            return new Residue(modulus, modulus.power(value, exponent));
        }

        /** Nobody can tell a square from its negative, so a dealer may pass off either. */
        @Override
        public boolean matches(Element other) {
            BigInteger theirs = ((Residue) other).value;
            return value.equals(theirs) || value.add(theirs).equals(modulus.value());
        }

        @Override
        public byte[] encode() {
            return modulus.encode(value);
        }
    }

    /** What makes and checks signature shares under a sharing in this domain. */
    public PublicValues publicValues(Commitment sharing) {
        Layout layout = sharing.layout();
        List<BigInteger> keys = IntStream.range(0, layout.parties())
                .mapToObj(party -> ((Residue) sharing.ofShare(party)).value())
                .toList();
        return new PublicValues(
                layout.threshold(), modulus, u, v, keys, layout.scale().multiply(layout.slack()), layout.valueBits());
    }

    @Override
    public Element commit(BigInteger secret) {
        return new Residue(modulus, modulus.power(v, secret));
    }

    @Override
    public int elementBytes() {
        return modulus.bytes();
    }

    @Override
    public Optional<Element> decode(byte[] encoded) {
        return modulus.decode(encoded, 0).map(value -> new Residue(modulus, value));
    }

    @Override
    public int secretBits() {
        return modulus.bits();
    }

    @Override
    public boolean hasKnownOrder() {
        return false;
    }

    @Override
    public BigInteger reduce(BigInteger exponent) {
        return exponent;
    }

    @Override
    public BigInteger divide(BigInteger dividend, BigInteger divisor) {
        return dividend.divide(divisor);
    }
}
