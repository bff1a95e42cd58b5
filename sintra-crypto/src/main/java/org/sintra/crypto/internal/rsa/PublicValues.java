package org.sintra.crypto.internal.rsa;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.InvalidKeyException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.Threshold;

/**
 * All that is public of a shared RSA key.
 *
 * @param u has the Jacobi symbol −1
 * @param v generates the squares
 * @param verificationKeys for each party, v to the power of its secret, or the negative of that
 * @param scale the secrets interpolate to this multiple of the private exponent. A key that can be encoded has 1
 * @param secretBits no secret is longer
 */
public record PublicValues(
        Threshold threshold,
        Modulus modulus,
        BigInteger u,
        BigInteger v,
        List<BigInteger> verificationKeys,
        BigInteger scale,
        int secretBits) {
    private static final int HEADER_BYTES = 5;

    /** The modulus, u and v come before the parties' keys. */
    private static final int COMMON_NUMBERS = 3;

    public PublicValues {
        verificationKeys = List.copyOf(verificationKeys);
    }

    /** For a key that a dealer has shared modulo the number of squares. */
    public PublicValues(
            Threshold threshold, Modulus modulus, BigInteger u, BigInteger v, List<BigInteger> verificationKeys) {
        this(threshold, modulus, u, v, verificationKeys, BigInteger.ONE, modulus.bits());
    }

    /** Reads what {@link #encode} wrote, and checks all that can be checked without the factors of the modulus. */
    public static PublicValues decode(byte[] encoded, IntPredicate isAllowedSize) throws InvalidKeyException {
        require(
                encoded.length >= HEADER_BYTES && Format.RSA_PUBLIC_KEY.marks(encoded),
                "is not of this kind and version");
        int parties = Byte.toUnsignedInt(encoded[1]);
        int needed = Byte.toUnsignedInt(encoded[2]);
        int bits = Short.toUnsignedInt(ByteBuffer.wrap(encoded).getShort(3));
        int bytes = bits / Byte.SIZE;
        require(needed >= 1 && needed <= parties, "has a threshold of " + needed + " among " + parties + " parties");
        require(isAllowedSize.test(bits), "cannot have " + bits + " bits");
        require(encoded.length == HEADER_BYTES + (COMMON_NUMBERS + parties) * bytes, "has the wrong length");
        BigInteger value = new BigInteger(1, encoded, HEADER_BYTES, bytes);
        require(value.testBit(0) && value.bitLength() == bits, "has a modulus that is even or too short");
        Modulus modulus = new Modulus(value);
        List<BigInteger> numbers = new ArrayList<>();
        for (int offset = HEADER_BYTES + bytes; offset < encoded.length; offset += bytes) {
            numbers.add(
                    modulus.decode(encoded, offset).orElseThrow(() -> invalid("has a number that is out of range")));
        }
        PublicValues values = new PublicValues(
                new Threshold(parties, needed),
                modulus,
                numbers.get(0),
                numbers.get(1),
                numbers.subList(2, numbers.size()));
        values.check();
        return values;
    }

    public byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + (COMMON_NUMBERS + threshold.parties()) * modulus.bytes())
                .put(Format.RSA_PUBLIC_KEY.tag())
                .put((byte) threshold.parties())
                .put((byte) threshold.needed())
                .putShort((short) modulus.bits());
        Stream.concat(Stream.of(modulus.value(), u, v), verificationKeys.stream())
                .forEach(number -> out.put(modulus.encode(number)));
        return out.array();
    }

    /** Whether the secret was dealt with this key. */
    public boolean accepts(SecretValue secret) {
        return secret.bits() == modulus.bits()
                && threshold.includes(secret.party())
                && modulus.power(v, secret.exponent()).equals(verificationKeys.get(secret.party()));
    }

    private void check() throws InvalidKeyException {
        require(modulus.jacobi(u) == -1, "has a u whose Jacobi symbol is not -1");
        require(
                modulus.times(v, v)
                        .subtract(BigInteger.ONE)
                        .gcd(modulus.value())
                        .equals(BigInteger.ONE),
                "has a v that does not generate the squares");
        require(
                Stream.concat(Stream.of(v), verificationKeys.stream()).allMatch(key -> modulus.jacobi(key) == 1),
                "has a verification key that is no square");
        Map<Integer, BigInteger> first = IntStream.range(0, threshold.needed())
                .boxed()
                .collect(Collectors.toMap(party -> party, verificationKeys::get));
        require(
                Interpolation.isConsistent(modulus, threshold, verificationKeys)
                        && Interpolation.atZero(modulus, threshold, first)
                                .filter(root ->
                                        modulus.power(root, Modulus.EXPONENT).equals(v))
                                .isPresent(),
                "has verification keys that are no sharing of its private exponent");
    }

    private static void require(boolean holds, String otherwise) throws InvalidKeyException {
        if (!holds) {
            throw invalid(otherwise);
        }
    }

    private static InvalidKeyException invalid(String problem) {
        return new InvalidKeyException("the public threshold RSA key " + problem);
    }
}
