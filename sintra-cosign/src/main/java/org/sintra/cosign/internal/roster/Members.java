package org.sintra.cosign.internal.roster;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** A roster whose keys are sound, distinct and proven. Immutable and thread-safe. */
public final class Members {
    public static final int MAX_SIZE = 2000;

    private static final String ROSTER_DOMAIN = "SINTRA-V01-Roster";
    private static final String STATEMENT_DOMAIN = "SINTRA-V01-Cosign";

    /** Says which member spoils a roster, and how. */
    public static final class BadMemberException extends Exception {
        private static final long serialVersionUID = 1;

        private final int index;

        BadMemberException(int index, String problem) {
            super(problem);
            this.index = index;
        }

        public int index() {
            return index;
        }
    }

    private final Bls bls;
    private final List<Member> members;
    private final List<Bls.G1> keys;
    private final Bls.G1 allKeys;
    private final Hash hash;

    private Members(Bls bls, List<Member> members, List<Bls.G1> keys) {
        this.bls = bls;
        this.members = List.copyOf(members);
        this.keys = keys;
        this.allKeys = bls.sumKeys(keys);
        this.hash = Hash.of(new Encoder()
                .text(ROSTER_DOMAIN)
                .list(members, (member, out) -> out.text(member.name()).fixed(member.key()))
                .toBytes());
    }

    /** This takes a pairing check for each member. */
    public static Members check(Bls bls, List<Member> members) throws BadMemberException {
        checkArgument(
                !members.isEmpty() && members.size() <= MAX_SIZE,
                "a roster has 1 to %s witnesses, not %s",
                MAX_SIZE,
                members.size());
        Map<Bytes, String> owners = new HashMap<>();
        List<Bls.G1> keys = new ArrayList<>();
        for (Member member : members) {
            String owner = owners.putIfAbsent(member.key(), member.name());
            if (owner != null) {
                throw new BadMemberException(
                        keys.size(),
                        "the key of " + Printable.quoted(member.name()) + " repeats that of "
                                + Printable.quoted(owner));
            }
            keys.add(provenKey(bls, member, keys.size()));
        }
        return new Members(bls, members, keys);
    }

    public Bls bls() {
        return bls;
    }

    public List<Member> list() {
        return members;
    }

    public int size() {
        return members.size();
    }

    public String nameOf(int witness) {
        return members.get(witness).name();
    }

    /** Covers the names and keys in their order. Addresses may change. */
    public Hash hash() {
        return hash;
    }

    public int quorum() {
        return quorumOf(size());
    }

    /** 2f+1 of 3f+1; for other sizes, the fewest of which any two sets share an honest witness. */
    public static int quorumOf(int size) {
        return (size + Quorums.mostFaults(size) + 2) / 2;
    }

    public OptionalInt indexOf(BlsSecret secret) {
        Bytes key = bls.publicKey(secret).encode();
        return IntStream.range(0, size())
                .filter(index -> members.get(index).key().equals(key))
                .findFirst();
    }

    /** The bytes that are signed for the statement with this SHA-256. */
    public static Bytes message(Hash roster, Hash digest) {
        return new Encoder()
                .fixed(Bytes.utf8(STATEMENT_DOMAIN))
                .hash(roster)
                .hash(digest)
                .toBytes();
    }

    /** Whether this is the sum of these witnesses' signatures. It adds up their keys or the others', whichever are fewer. */
    public boolean verify(Mask signers, Bytes message, Bls.G2 signature) {
        boolean areMost = 2 * signers.size() > size();
        Bls.G1 fewer = bls.sumKeys(IntStream.range(0, size())
                .filter(index -> signers.has(index) != areMost)
                .mapToObj(keys::get)
                .toList());
        return bls.verify(areMost ? bls.sumKeys(List.of(allKeys, bls.negate(fewer))) : fewer, message, signature);
    }

    private static Bls.G1 provenKey(Bls bls, Member member, int index) throws BadMemberException {
        String what = "the key of " + Printable.quoted(member.name());
        try {
            Bls.G1 key = bls.readKey(member.key());
            what = "the proof of possession of " + Printable.quoted(member.name());
            if (!bls.isProofOfPossession(key, bls.readSignature(member.proof()))) {
                throw new MalformedException("is not valid for its key");
            }
            return key;
        } catch (MalformedException e) {
            throw new BadMemberException(index, what + " " + e.getMessage());
        }
    }
}
