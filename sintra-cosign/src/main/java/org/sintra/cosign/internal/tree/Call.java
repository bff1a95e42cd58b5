package org.sintra.cosign.internal.tree;

import java.util.List;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * A root's signed request that a statement be signed. Only a member of the roster can make one.
 *
 * @param nonce makes a refusal count for this call alone
 */
public record Call(Hash roster, int root, Hash digest, int size, Bytes nonce, Bytes signature) {
    public static final int MAX_STATEMENT_BYTES = 16 << 20;
    public static final int NONCE_BYTES = 16;

    public static Call sign(Cosigner root, Bytes statement, Bytes nonce) {
        Call unsigned =
                new Call(root.roster().hash(), root.index(), statement.hash(), statement.size(), nonce, Bytes.EMPTY);
        return new Call(
                unsigned.roster,
                unsigned.root,
                unsigned.digest,
                unsigned.size,
                nonce,
                root.sign(unsigned.under("SINTRA-V01-Call")));
    }

    static Call read(Decoder in) throws MalformedException {
        return new Call(
                in.hash(),
                in.number(Members.MAX_SIZE - 1),
                in.hash(),
                in.number(MAX_STATEMENT_BYTES),
                in.fixed(NONCE_BYTES),
                in.fixed(Bls.SIGNATURE_BYTES));
    }

    Encoder write(Encoder out) {
        return writeUnsigned(out).fixed(signature);
    }

    /** What a witness signs to cast this vote. */
    public Bytes messageOf(Vote vote) {
        return vote == Vote.SIGN ? Members.message(roster, digest) : under("SINTRA-V01-Refusal");
    }

    boolean isSigned(Members members) {
        try {
            return root < members.size()
                    && members.verify(
                            Mask.of(List.of(root)),
                            under("SINTRA-V01-Call"),
                            members.bls().readSignature(signature));
        } catch (MalformedException e) {
            return false;
        }
    }

    private Bytes under(String domain) {
        return writeUnsigned(new Encoder().fixed(Bytes.utf8(domain))).toBytes();
    }

    private Encoder writeUnsigned(Encoder out) {
        return out.hash(roster).number(root).hash(digest).number(size).fixed(nonce);
    }
}
