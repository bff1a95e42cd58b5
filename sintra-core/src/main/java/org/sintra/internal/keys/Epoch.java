package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.proactive.CurveDomain;
import org.sintra.internal.group.Lineup;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * The description of one generation of a group's keys.
 *
 * @param previous the hash of the one before, or of the {@link Charter}
 * @param term the first epoch with these members
 * @param sharing names the sharing of the threshold keys
 * @param change present in the first epoch of each term but the dealer's
 */
public record Epoch(
        long number,
        Hash previous,
        long term,
        int faults,
        List<Member> members,
        Sharing sharing,
        Optional<Handover> change) {
    /** The channels that one change of membership carries over. */
    public static final int MAX_ENDINGS = 256;

    private static final String DOMAIN = "SINTRA-V01-Epoch";

    public record Member(String name, PartyKey key) {}

    /**
     * What stays known of an epoch's {@link Commitments}.
     *
     * @param cipher the cipher's public key, with which a party that is behind checks the decryption shares of that epoch
     */
    public record Sharing(Hash commitments, Bytes cipher) {
        private static final int MAX_CIPHER_BYTES = 1 << 10;

        public static Sharing of(Commitments commitments) {
            return new Sharing(
                    commitments.hash(),
                    Bytes.wrap(CurveDomain.publicKey(commitments.of(Role.CIPHER), Format.CIPHER_PUBLIC_KEY)));
        }

        public static Sharing read(Decoder in) throws MalformedException {
            return new Sharing(in.hash(), in.bytes(MAX_CIPHER_BYTES));
        }

        public Encoder write(Encoder out) {
            return out.hash(commitments).bytes(cipher);
        }
    }

    /**
     * A change of membership.
     *
     * @param former the parties of the term before, from whom newcomers fetch their services' states
     * @param endings where the channels go on
     */
    public record Handover(Lineup former, Proposal proposal, List<Ending> endings) {
        public Lineup lineup() {
            return proposal.lineup();
        }

        /** Whether the party of this name is in both terms, and has not been replaced. */
        public boolean keeps(String name) {
            return lineup().names().contains(name) && !proposal.newcomers().containsKey(name);
        }
    }

    public Epoch {
        Quorums quorums = new Quorums(members.size(), faults);
        checkArgument(
                members.stream().map(member -> member.key().id()).distinct().count() == quorums.parties(),
                "each party needs a key of its own");
        checkArgument(term <= number && change.isPresent() == (term == number && number > 0), "the term is wrong");
        checkArgument(
                change.stream()
                        .map(Handover::lineup)
                        .allMatch(lineup -> lineup.faults() == faults
                                && lineup.names().equals(Lists.transform(members, Member::name))),
                "the lineup is not that of the members");
    }

    public static Epoch read(Decoder in) throws MalformedException {
        try {
            return new Epoch(
                    in.number(),
                    in.hash(),
                    in.number(),
                    in.number(Limits.MAX_PARTIES),
                    in.list(
                            1,
                            Limits.MAX_PARTIES,
                            each -> new Member(each.text(Limits.MAX_ID_BYTES), PartyKey.read(each))),
                    Sharing.read(in),
                    in.flag()
                            ? Optional.of(new Handover(
                                    Lineup.read(in), Proposal.read(in), in.list(0, MAX_ENDINGS, Ending::read)))
                            : Optional.empty());
        } catch (IllegalArgumentException inconsistent) {
            throw new MalformedException(String.valueOf(inconsistent.getMessage()));
        }
    }

    public Encoder write(Encoder out) {
        out.number(number)
                .hash(previous)
                .number(term)
                .number(faults)
                .list(members, (member, each) -> member.key().write(each.text(member.name())));
        sharing.write(out).flag(change.isPresent());
        change.ifPresent(handover ->
                handover.proposal().write(handover.former().write(out)).list(handover.endings(), Ending::write));
        return out;
    }

    /** It covers all the epochs before, and is what their parties sign. */
    public Hash hash() {
        return Hash.of(write(new Encoder().text(DOMAIN)).toBytes());
    }

    /** The hash of its {@link Commitments}. */
    public Hash commitments() {
        return sharing.commitments();
    }

    public Quorums quorums() {
        return new Quorums(members.size(), faults);
    }

    public List<String> names() {
        return members.stream().map(Member::name).toList();
    }

    public List<PartyKey> keys() {
        return members.stream().map(Member::key).toList();
    }

    public PartyKey keyOf(int party) {
        return members.get(party).key();
    }
}
