package org.sintra.crypto.internal.rsa;

import static org.sintra.crypto.internal.Fixtures.seeded;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Properties;
import org.sintra.crypto.internal.Threshold;

/** Keys that take no time to deal: the stored sample with its primes, and keys that are too small for use. */
public final class RsaSample {
    private static final Properties STORED = load();

    public static final BigInteger P = new BigInteger(1, bytes("prime0"));
    public static final BigInteger Q = new BigInteger(1, bytes("prime1"));

    static final BigInteger SMALL_P = SafePrimes.find(256, seeded(1), () -> {});
    static final BigInteger SMALL_Q = SafePrimes.find(256, seeded(2), () -> {});

    private RsaSample() {}

    public static byte[] bytes(String name) {
        return HexFormat.of().parseHex(STORED.getProperty(name));
    }

    public static Sharing small(int parties, int threshold) {
        return Sharing.of(new Threshold(parties, threshold), SMALL_P, SMALL_Q, seeded(3));
    }

    private static Properties load() {
        try (InputStream in = RsaSample.class.getResourceAsStream("/rsa-sample.properties")) {
            Properties properties = new Properties();
            properties.load(in);
            return properties;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
