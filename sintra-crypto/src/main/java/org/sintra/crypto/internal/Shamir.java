package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/** Shamir's sharing of a P-256 scalar: the secret is a random polynomial's value at 0, and party i's share at i+1. */
public final class Shamir {
    private final Threshold threshold;
    private final ImmutableList<BigInteger> coefficients;

    /** Draws a secret and its sharing. */
    public Shamir(Threshold threshold, SecureRandom random) {
        this.threshold = threshold;
        this.coefficients = IntStream.range(0, threshold.needed())
                .mapToObj(degree -> P256.randomScalar(random))
                .collect(toImmutableList());
    }

    public BigInteger share(int party) {
        checkArgument(threshold.includes(party), "there is no party %s", party);
        BigInteger value = BigInteger.ZERO;
        for (BigInteger coefficient : coefficients.reverse()) {
            value = BigIntegers.modAdd(P256.ORDER, BigIntegers.modMult(P256.ORDER, value, place(party)), coefficient);
        }
        return value;
    }

    public SharedKey publicKey() {
        return new SharedKey(
                threshold,
                coefficients.stream()
                        .map(coefficient -> P256.multiplySecret(P256.GENERATOR, coefficient))
                        .collect(toImmutableList()));
    }

    /** From some base times each of k parties' shares, that base times the secret. */
    public static ECPoint interpolate(Map<Integer, ECPoint> pointsByParty) {
        List<Integer> parties = List.copyOf(pointsByParty.keySet());
        return P256.weightedSum(
                parties.stream().map(pointsByParty::get).toList(),
                parties.stream().map(party -> lagrangeAtZero(party, parties)).toList());
    }

    static BigInteger place(int party) {
        return BigInteger.valueOf(party + 1L);
    }

    private static BigInteger lagrangeAtZero(int party, List<Integer> parties) {
        BigInteger numerator = BigInteger.ONE;
        BigInteger denominator = BigInteger.ONE;
        for (int other : parties) {
            if (other != party) {
                numerator = numerator.multiply(place(other));
                denominator = denominator.multiply(place(other).subtract(place(party)));
            }
        }
        return numerator.multiply(denominator.modInverse(P256.ORDER)).mod(P256.ORDER);
    }
}
