package org.sintra.crypto.internal.proactive;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import org.sintra.crypto.internal.Threshold;

/**
 * How one key is shared within a term: by a polynomial of degree k−1 in x and t in y. Party i's place is i+1.
 *
 * @param faults t
 * @param scale the polynomial's value at (0,0), divided by the key
 * @param coefficientBits the size of a dealer's random coefficients
 * @param weightBits the size of the weights under which the dealings of the term before were added up
 */
public record Layout(
        Domain domain, Threshold threshold, int faults, BigInteger scale, int coefficientBits, int weightBits) {
    /** No share is longer. Each change of membership brings an RSA key closer to this. */
    public static final int MAX_VALUE_BITS = 32_768;

    /** By so much a coefficient outweighs what it hides. */
    private static final int HIDING_BITS = 128;

    /** Room for the sum of 64 dealings in each of 2³² refreshes. */
    private static final int SUM_BITS = 6 + 32;

    /** For a dealer that knows the key. */
    public static Layout first(Domain domain, Threshold threshold, int faults) {
        return hiding(domain, threshold, faults, BigInteger.ONE, domain.secretBits(), 0);
    }

    /** For the sharing that other parties get from the holders of this one. */
    public Layout handedTo(Threshold next, int nextFaults) {
        // Lagrange's weights at zero, for places up to n, are below 4ⁿ.
        int weights = slack().bitLength() + 2 * parties();
        return hiding(domain, next, nextFaults, scale.multiply(slack()), valueBits() + weights, weights);
    }

    public int parties() {
        return threshold.parties();
    }

    /** No party's number is longer, whatever faulty dealers have done. */
    public int valueBits() {
        return domain.hasKnownOrder()
                ? domain.secretBits()
                : dealtBits() + spreadBits() + SUM_BITS + slack().bitLength() + weightBits;
    }

    /** An honest dealer's numbers are no longer. */
    public int dealtBits() {
        return domain.hasKnownOrder() ? domain.secretBits() : coefficientBits + spreadBits();
    }

    /** The number of values that fix a row. */
    public int rowSize() {
        return threshold.needed();
    }

    public int columnSize() {
        return faults + 1;
    }

    /** The factor that makes Lagrange's weights whole. */
    BigInteger slack() {
        return slack(domain, threshold);
    }

    /** A secret is multiplied by this before it is shared, or its remainders modulo the places would show. */
    BigInteger lift() {
        return slack().pow(2);
    }

    /** By how much a value can exceed the coefficients, or the other values that fix it. */
    private int spreadBits() {
        return (rowSize() + columnSize()) * BigInteger.valueOf(parties() + 1L).bitLength();
    }

    private static BigInteger slack(Domain domain, Threshold threshold) {
        return domain.hasKnownOrder() ? BigInteger.ONE : BigIntegerMath.factorial(threshold.parties());
    }

    private static Layout hiding(
            Domain domain, Threshold threshold, int faults, BigInteger scale, int secretBits, int weightBits) {
        BigInteger lift = slack(domain, threshold).pow(2);
        int bits = domain.hasKnownOrder() ? domain.secretBits() : secretBits + lift.bitLength() + 2 * faults;
        return new Layout(
                domain,
                threshold,
                faults,
                scale.multiply(lift),
                bits + HIDING_BITS,
                domain.hasKnownOrder() ? 0 : weightBits);
    }
}
