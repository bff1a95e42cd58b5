package org.sintra.crypto.internal.proactive;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Interpolation among the exponents of a domain. */
final class Lagrange {
    private Lagrange() {}

    /** The value at a place of the polynomial through some points, which are given by their places. */
    static BigInteger valueAt(Domain domain, Map<Integer, BigInteger> points, int place) {
        BigInteger dividend = BigInteger.ZERO;
        BigInteger divisor = BigInteger.ONE;
        for (Map.Entry<Integer, BigInteger> point : points.entrySet()) {
            BigInteger above = distances(point.getKey(), points.keySet(), place).multiply(point.getValue());
            BigInteger below = distances(point.getKey(), points.keySet(), point.getKey());
            dividend = domain.reduce(dividend.multiply(below).add(above.multiply(divisor)));
            divisor = domain.reduce(divisor.multiply(below));
        }
        return domain.divide(dividend, divisor);
    }

    /** The weights under which some parties' shares add up to the slack times the value at (0,0). */
    static List<BigInteger> weights(Layout layout, List<Integer> parties) {
        List<Integer> places = parties.stream().map(party -> party + 1).toList();
        return places.stream()
                .map(own -> layout.domain()
                        .divide(layout.slack().multiply(distances(own, places, 0)), distances(own, places, own)))
                .toList();
    }

    private static BigInteger distances(int own, Collection<Integer> places, int from) {
        return places.stream()
                .filter(other -> other != own)
                .map(other -> BigInteger.valueOf((long) from - other))
                .reduce(BigInteger.ONE, BigInteger::multiply);
    }
}
