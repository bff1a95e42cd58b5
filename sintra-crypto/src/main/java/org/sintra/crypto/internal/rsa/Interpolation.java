package org.sintra.crypto.internal.rsa;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.crypto.internal.Threshold;

/**
 * Lagrange interpolation in the exponent. Nobody knows the order of the group, so nobody can divide there: the
 * coefficients are multiplied by Δ = n!, which makes them whole. Party i's place is i+1.
 */
final class Interpolation {
    private Interpolation() {}

    static BigInteger delta(Threshold threshold) {
        return BigIntegerMath.factorial(threshold.parties());
    }

    /** From a base to the power of a polynomial at k parties' places, that base to Δ times its value at 0. */
    static Optional<BigInteger> atZero(Modulus modulus, Threshold threshold, Map<Integer, BigInteger> powersByParty) {
        Set<Integer> parties = powersByParty.keySet();
        BigInteger delta = delta(threshold);
        Map<Integer, BigInteger> coefficients = Maps.toMap(parties, party -> coefficient(party, parties, delta));
        // Most of Δ is common to all coefficients, and is applied once instead of k times.
        BigInteger common = coefficients.values().stream().reduce(BigInteger.ZERO, BigInteger::gcd);
        BigInteger dividend = BigInteger.ONE;
        BigInteger divisor = BigInteger.ONE;
        for (Map.Entry<Integer, BigInteger> share : powersByParty.entrySet()) {
            BigInteger exponent =
                    requireNonNull(coefficients.get(share.getKey())).divide(common);
            BigInteger factor = modulus.power(share.getValue(), exponent.abs());
            if (exponent.signum() > 0) {
                dividend = modulus.times(dividend, factor);
            } else {
                divisor = modulus.times(divisor, factor);
            }
        }
        return modulus.divide(dividend, divisor).map(quotient -> modulus.power(quotient, common));
    }

    /** Whether all parties' exponents lie on one polynomial of a degree below k: then their k-th differences vanish. */
    static boolean isConsistent(Modulus modulus, Threshold threshold, List<BigInteger> powers) {
        // Each difference is kept as a fraction, since inverting is slow.
        BigInteger[] dividends = powers.toArray(BigInteger[]::new);
        BigInteger[] divisors = new BigInteger[dividends.length];
        Arrays.fill(divisors, BigInteger.ONE);
        int left = threshold.parties() - threshold.needed();
        for (int count = dividends.length - 1; count >= left; count--) {
            for (int i = 0; i < count; i++) {
                BigInteger dividend = modulus.times(dividends[i + 1], divisors[i]);
                divisors[i] = modulus.times(divisors[i + 1], dividends[i]);
                dividends[i] = dividend;
            }
        }
        return Arrays.equals(dividends, 0, left, divisors, 0, left);
    }

    private static BigInteger coefficient(int party, Set<Integer> parties, BigInteger delta) {
        BigInteger numerator = delta;
        BigInteger denominator = BigInteger.ONE;
        for (int other : parties) {
            if (other != party) {
                numerator = numerator.multiply(BigInteger.valueOf(other + 1L));
                denominator = denominator.multiply(BigInteger.valueOf((long) other - party));
            }
        }
        return numerator.divide(denominator);
    }
}
