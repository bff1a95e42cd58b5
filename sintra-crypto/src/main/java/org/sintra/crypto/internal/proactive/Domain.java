package org.sintra.crypto.internal.proactive;

import java.math.BigInteger;
import java.util.Optional;

/** The group that a sharing's commitments lie in, and the numbers that are its exponents. */
public sealed interface Domain permits CurveDomain, RsaDomain {
    /** A public member of the group. */
    interface Element {
        Element times(Element other);

        Element power(BigInteger exponent);

        /** Whether the two commit to the same number. */
        boolean matches(Element other);

        byte[] encode();
    }

    /** The generator to the power of a secret. */
    Element commit(BigInteger secret);

    int elementBytes();

    /** Reads so many bytes as an element has. */
    Optional<Element> decode(byte[] encoded);

    /** The size of a secret key. */
    int secretBits();

    /** Whether exponents can be reduced and divided. */
    boolean hasKnownOrder();

    BigInteger reduce(BigInteger exponent);

    /** Where the order is not known, this is exact only if the divisor divides the dividend. */
    BigInteger divide(BigInteger dividend, BigInteger divisor);
}
