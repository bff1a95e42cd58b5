package org.sintra.cosign.internal.roster;

import org.sintra.cosign.internal.bls.Bls;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * A collective signature, as it is stored. Nothing in it is checked until it is verified.
 *
 * @param digest the statement's SHA-256. Like the roster's hash, it is here so that a mismatch can be named
 */
public record Cosignature(Hash roster, Hash digest, Bytes mask, Bytes aggregate) {
    private static final Bytes MAGIC = Bytes.utf8("SCoSi");
    private static final int VERSION = 1;

    /** With the largest roster. */
    public static final int MAX_BYTES =
            MAGIC.size() + 3 + 2 * Hash.BYTES + Mask.bytesFor(Members.MAX_SIZE) + Bls.SIGNATURE_BYTES;

    public static Cosignature read(Decoder in) throws MalformedException {
        if (!in.fixed(MAGIC.size()).equals(MAGIC)) {
            throw new MalformedException("it begins in another way");
        }
        long version = in.number();
        if (version != VERSION) {
            throw new MalformedException("it has format version " + version + ", which takes a newer SINTRA");
        }
        return new Cosignature(
                in.hash(), in.hash(), in.bytes(Mask.bytesFor(Members.MAX_SIZE)), in.fixed(Bls.SIGNATURE_BYTES));
    }

    public Bytes encode() {
        return new Encoder()
                .fixed(MAGIC)
                .number(VERSION)
                .hash(roster)
                .hash(digest)
                .bytes(mask)
                .fixed(aggregate)
                .toBytes();
    }

    /** Returns the signers, or throws with a phrase that names what is wrong. */
    public Mask verify(Members members, Hash statement, int threshold) throws MalformedException {
        if (!roster.equals(members.hash())) {
            throw new MalformedException("the signature is by another roster");
        }
        if (!digest.equals(statement)) {
            throw new MalformedException("the signature is on another statement");
        }
        Mask signers = Mask.decode(mask, members.size());
        if (signers.size() < threshold) {
            throw new MalformedException(
                    "the mask has " + signers.size() + " signers, which is below the threshold of " + threshold);
        }
        if (!members.verify(signers, Members.message(roster, digest), point(members.bls()))) {
            throw new MalformedException("the signature is not that of the witnesses in its mask");
        }
        return signers;
    }

    private Bls.G2 point(Bls bls) throws MalformedException {
        try {
            return bls.readSignature(aggregate);
        } catch (MalformedException e) {
            throw new MalformedException("the signature " + e.getMessage());
        }
    }
}
