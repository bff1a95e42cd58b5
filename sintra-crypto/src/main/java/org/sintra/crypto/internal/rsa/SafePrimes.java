package org.sintra.crypto.internal.rsa;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.IntMath;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bouncycastle.util.BigIntegers;

/** Finds primes p = 2q+1 for which q is prime too. */
public final class SafePrimes {
    /** Beyond this bound, dividing costs more than the tests that it saves. */
    private static final int SIEVE_BOUND = 1 << 18;

    /** How many odd numbers are sieved at a time. About one in 200 is left to test. */
    private static final int WINDOW = 1 << 16;

    private static final int CERTAINTY = 128;
    private static final int[] SMALL_PRIMES = oddPrimesBelow(SIEVE_BOUND);

    private SafePrimes() {}

    /**
     * A safe prime whose two highest bits are set, so that the product of two has twice the bits. All cores look for it,
     * yet it depends on the random source alone.
     *
     * @param afterMiss runs on the calling thread after each window that held none
     */
    public static BigInteger find(int bits, SecureRandom random, Runnable afterMiss) {
        checkArgument(bits >= Long.SIZE, "the sieve would strike out so small a prime");
        while (true) {
            BigInteger start = BigIntegers.createRandomBigInteger(bits - 1, random)
                    .setBit(bits - 2)
                    .setBit(bits - 3)
                    .setBit(0);
            Optional<BigInteger> found = sieve(start).parallelStream()
                    .map(q -> q.shiftLeft(1).setBit(0))
                    .filter(p -> p.bitLength() == bits && isSafe(p))
                    .findFirst();
            if (found.isPresent()) {
                return found.get();
            }
            afterMiss.run();
        }
    }

    static boolean isSafe(BigInteger p) {
        // Fermat's test comes first, since it turns nearly all away with one exponentiation.
        return BigInteger.TWO.modPow(p.subtract(BigInteger.ONE), p).equals(BigInteger.ONE)
                && p.shiftRight(1).isProbablePrime(CERTAINTY)
                && p.isProbablePrime(CERTAINTY);
    }

    /** The numbers q = start + 2i of one window for which neither q nor 2q+1 has a small factor. */
    static List<BigInteger> sieve(BigInteger start) {
        BitSet struck = new BitSet(WINDOW);
        for (int prime : SMALL_PRIMES) {
            long remainder = start.mod(BigInteger.valueOf(prime)).longValue();
            long inverseOfTwo = (prime + 1L) / 2;
            // The prime divides q if q leaves 0, and 2q+1 if q leaves half of prime − 1.
            for (long fatal : new long[] {0, prime / 2}) {
                for (int i = Math.floorMod((fatal - remainder) * inverseOfTwo, prime); i < WINDOW; i += prime) {
                    struck.set(i);
                }
            }
        }
        struck.flip(0, WINDOW);
        return struck.stream()
                .mapToObj(i -> start.add(BigInteger.valueOf(2L * i)))
                .toList();
    }

    private static int[] oddPrimesBelow(int bound) {
        return IntStream.range(3, bound).filter(IntMath::isPrime).toArray();
    }
}
