package org.sintra.internal.machine;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * What anyone can do with a group's public keys. Hashes and coins name the group and the term. Shares are of this epoch, and signatures
 * and certificates are {@link Stamped} with any of the term so far. All are pure and
 * thread-safe, and the checks return false for any bytes that they do not accept: they never throw.
 */
public interface Verifier {
    Quorums quorums();

    /** The parties' names, by which they are known from one term to the next. */
    List<String> names();

    long epoch();

    /** The first epoch with these parties. */
    long term();

    Hash hash(Statement statement);

    boolean verifySignature(int party, Statement statement, Bytes signature);

    /** Whether making, checking and combining signature shares takes too long for the protocol thread. */
    boolean hasCostlyShares();

    /** Whether this is a share by that very party. */
    boolean verifyShare(int party, Statement statement, Bytes share);

    /** Combines verified shares, as many as the statement's kind needs, into a certificate. */
    Bytes assembleCertificate(Statement statement, List<Bytes> shares);

    /** Combines as many shares that nobody has checked, and returns the certificate if it is valid. */
    default Optional<Bytes> tryToAssemble(Statement statement, List<Bytes> shares) {
        try {
            return Optional.of(assembleCertificate(statement, shares))
                    .filter(result -> verifyCertificate(statement, result));
        } catch (IllegalArgumentException malformedOrRepeated) {
            return Optional.empty();
        }
    }

    boolean verifyCertificate(Statement statement, Bytes certificate);

    /** Whether this is that very party's share of the named coin. */
    boolean verifyCoinShare(int party, Statement name, Bytes share);

    /** Combines n−t verified shares into the coin's 32 bytes, which are the same for any such shares. */
    Bytes assembleCoin(Statement name, List<Bytes> shares);
}
