package org.sintra.testkit.internal.world;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.sintra.crypto.internal.Threshold;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.PublicValues;
import org.sintra.crypto.internal.rsa.SafePrimes;
import org.sintra.crypto.internal.rsa.Shares;
import org.sintra.crypto.internal.rsa.Sharing;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/** The real arithmetic of threshold RSA, with a modulus that is quick to work with and that no real key may have. */
public final class SmallRsa implements Certifier {
    private record Key(Sharing sharing, Shares shares) {}

    private static final Map<Threshold, Key> KEYS = new ConcurrentHashMap<>();

    private final Verifier group;

    SmallRsa(Verifier group) {
        this.group = group;
    }

    public static PublicValues publicValues(Threshold threshold) {
        return KEYS.computeIfAbsent(threshold, SmallRsa::deal).sharing().publicValues();
    }

    @Override
    public Bytes signShare(int party, Statement statement) {
        Key key = keyFor(statement);
        return Bytes.wrap(key.shares().sign(key.sharing().secret(party), digest(statement)));
    }

    @Override
    public boolean verifyShare(int party, Statement statement, Bytes share) {
        return keyFor(statement).shares().verify(party, digest(statement), share.unwrap());
    }

    @Override
    public Bytes assemble(Statement statement, List<Bytes> shares) {
        return Bytes.wrap(
                keyFor(statement).shares().assemble(digest(statement), Lists.transform(shares, Bytes::unwrap)));
    }

    @Override
    public boolean verifyCertificate(Statement statement, Bytes certificate) {
        return keyFor(statement).sharing().publicValues().modulus().verify(digest(statement), certificate.unwrap());
    }

    private byte[] digest(Statement statement) {
        return group.hash(statement).bytes().unwrap();
    }

    private Key keyFor(Statement statement) {
        Quorums quorums = group.quorums();
        return KEYS.computeIfAbsent(
                new Threshold(quorums.parties(), statement.kind().threshold(quorums)), SmallRsa::deal);
    }

    private static Key deal(Threshold threshold) {
        SecureRandom random = DealtKeys.seeded(threshold.parties() * Threshold.MAX_PARTIES + threshold.needed());
        Supplier<BigInteger> primes = () -> SafePrimes.find(Modulus.FEWEST_BITS / 2, random, () -> {});
        Sharing sharing = Sharing.of(threshold, primes.get(), primes.get(), random);
        return new Key(sharing, new Shares(sharing.publicValues()));
    }
}
