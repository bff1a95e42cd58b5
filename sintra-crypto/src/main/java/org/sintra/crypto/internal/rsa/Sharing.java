package org.sintra.crypto.internal.rsa;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.util.BigIntegers;
import org.sintra.crypto.internal.Threshold;

/** A freshly shared RSA key, with every party's secret. */
public final class Sharing {
    private final PublicValues publicValues;
    private final List<BigInteger> secrets;

    private Sharing(PublicValues publicValues, List<BigInteger> secrets) {
        this.publicValues = publicValues;
        this.secrets = secrets;
    }

    /** Shares the key whose modulus is the product of two different safe primes of one size. */
    public static Sharing of(Threshold threshold, BigInteger p, BigInteger q, SecureRandom random) {
        checkArgument(
                !p.equals(q) && p.bitLength() == q.bitLength() && SafePrimes.isSafe(p) && SafePrimes.isSafe(q),
                "a key needs two different safe primes of one size");
        Modulus modulus = new Modulus(p.multiply(q));
        BigInteger order = p.shiftRight(1).multiply(q.shiftRight(1));
        List<BigInteger> polynomial = new ArrayList<>(List.of(Modulus.EXPONENT.modInverse(order)));
        while (polynomial.size() < threshold.needed()) {
            polynomial.add(below(order, random));
        }
        BigInteger inverseDelta = Interpolation.delta(threshold).modInverse(order);
        List<BigInteger> secrets = IntStream.rangeClosed(1, threshold.parties())
                .mapToObj(place ->
                        valueAt(place, polynomial).multiply(inverseDelta).mod(order))
                .toList();
        BigInteger u = below(modulus.value(), random);
        while (modulus.jacobi(u) != -1) {
            u = below(modulus.value(), random);
        }
        // All squares but a vanishing few generate the rest.
        BigInteger v = modulus.power(below(modulus.value(), random), BigInteger.TWO);
        List<BigInteger> verificationKeys =
                secrets.parallelStream().map(secret -> modulus.power(v, secret)).toList();
        return new Sharing(new PublicValues(threshold, modulus, u, v, verificationKeys), secrets);
    }

    public PublicValues publicValues() {
        return publicValues;
    }

    public SecretValue secret(int party) {
        return new SecretValue(publicValues.modulus().bits(), party, secrets.get(party));
    }

    private static BigInteger valueAt(int place, List<BigInteger> polynomial) {
        BigInteger value = BigInteger.ZERO;
        for (BigInteger coefficient : Lists.reverse(polynomial)) {
            value = value.multiply(BigInteger.valueOf(place)).add(coefficient);
        }
        return value;
    }

    private static BigInteger below(BigInteger bound, SecureRandom random) {
        return BigIntegers.createRandomInRange(BigInteger.ZERO, bound.subtract(BigInteger.ONE), random);
    }
}
