package org.sintra.crypto;

import java.util.Collection;

/**
 * The public side of a signature scheme in which any k of n parties sign together, and fewer cannot. Each signs a
 * <i>share</i> on its own; anyone can assemble k shares into a <i>certificate</i>. Parties are numbered from 0.
 * Instances are immutable and thread-safe.
 *
 * <p>A message may have many valid certificates, so never derive a coin or an identifier from one.
 */
public sealed interface ThresholdSignature permits MultiSignature, RSAThresholdSignature {
    /** One party's secret side of a scheme. */
    sealed interface Signer permits MultiSigner, RSASigner {
        /** The party whose shares this signs. */
        int party();

        /** This party's share for the message, which names the party. The same message always gets the same share. */
        byte[] sign(byte[] message);
    }

    /** The number of parties, n. */
    int parties();

    /** The number of shares that make a certificate, k. */
    int threshold();

    /** Whether this is that very party's share for the message. Any other party number or bytes give false. */
    boolean verifyShare(int party, byte[] message, byte[] share);

    /**
     * Combines the shares of the k lowest-numbered parties among those given, in any order.
     *
     * <p>It does not verify them. If each passed {@link #verifyShare}, the result passes {@link #verify}; a bad share
     * can spoil the certificate, but never make a false one pass.
     *
     * @throws IllegalArgumentException if a share is malformed, two name the same party, or there are fewer than k
     */
    byte[] assemble(byte[] message, Collection<byte[]> shares);

    /** Whether the certificate proves that k different parties signed the message. Any other bytes give false. */
    boolean verify(byte[] message, byte[] certificate);
}
