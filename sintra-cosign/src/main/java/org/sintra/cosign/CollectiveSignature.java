package org.sintra.cosign;

import java.security.SignatureException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sintra.cosign.internal.roster.Cosignature;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

/**
 * Many witnesses' signature on one statement: 96 bytes, and one bit for each witness of the roster. It proves nothing until a {@link
 * Roster} has verified it. It is immutable.
 */
public final class CollectiveSignature {
    final Cosignature content;

    CollectiveSignature(Cosignature content) {
        this.content = content;
    }

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws SignatureException if the bytes have another format
     */
    public static CollectiveSignature decode(byte[] encoded) throws SignatureException {
        try {
            return new CollectiveSignature(Decoder.decode(Bytes.copyOf(encoded), Cosignature::read));
        } catch (MalformedException e) {
            throw new SignatureException("this is not a collective signature: " + e.getMessage(), e);
        }
    }

    /** The bytes that {@link #decode} reads. They do not hold the statement. */
    public byte[] encode() {
        return content.encode().toArray();
    }

    /** The indices in the roster of those that it names as its signers, in rising order. */
    public List<Integer> signers() {
        return BitSet.valueOf(content.mask().unwrap()).stream().boxed().toList();
    }

    /** The bytes that each of them has signed, for any BLS library's {@code FastAggregateVerify}. */
    public byte[] message() {
        return Members.message(content.roster(), content.digest()).toArray();
    }

    /** The sum of their signatures, as a compressed point. */
    public byte[] aggregate() {
        return content.aggregate().toArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CollectiveSignature that && content.equals(that.content);
    }

    @Override
    public int hashCode() {
        return content.hashCode();
    }

    @Override
    public String toString() {
        return "CollectiveSignature[" + signers().size() + " signers]";
    }
}
