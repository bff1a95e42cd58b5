package org.sintra.testkit.codec;

import static net.jqwik.api.Arbitraries.oneOf;
import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.bytes;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.hashes;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.payloads;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.channel.internal.atomic.ChannelCodecs;
import org.sintra.channel.internal.fifo.FifoCodecs;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.Verdict;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.ReliableMessage;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.Seat;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.wire.Bytes;

/** A generator for each family of messages. A broadcast's parts are named in full, since both families have them. */
public final class MessageGenerators {
    private MessageGenerators() {}

    public static Arbitrary<? extends Message> of(InstanceKind kind, int parties) {
        return switch (kind) {
            case RELIABLE_BROADCAST -> reliable();
            case CONSISTENT_BROADCAST -> consistent(payloads());
            case BINARY_AGREEMENT, VALIDATED_AGREEMENT, AGREEMENT_BIASED_TO_FALSE, AGREEMENT_BIASED_TO_TRUE ->
                agreement();
            case ARRAY_AGREEMENT_IN_FIXED_ORDER, ARRAY_AGREEMENT_IN_HASHED_ORDER, ARRAY_AGREEMENT_IN_COIN_ORDER ->
                multiValued(parties);
            case ATOMIC_CHANNEL, SECURE_CHANNEL -> ChannelCodecs.messages(parties, kind == InstanceKind.SECURE_CHANNEL);
            case RELIABLE_CHANNEL, CONSISTENT_CHANNEL -> FifoCodecs.messages(parties);
        };
    }

    static Arbitrary<ReliableMessage> reliable() {
        return oneOf(
                payloads().map(ReliableMessage.Send::new),
                payloads().map(ReliableMessage.Echo::new),
                hashes().map(ReliableMessage.Ready::new));
    }

    static Arbitrary<ConsistentMessage> consistent(Arbitrary<Bytes> sent) {
        return oneOf(
                sent.map(ConsistentMessage.Send::new),
                combine(hashes(), payloads()).as(ConsistentMessage.Echo::new),
                payloads().map(ConsistentMessage.Final::new));
    }

    static Arbitrary<BinaryMessage> binary() {
        Arbitrary<BinaryMessage.Grounds> grounds = combine(flags(), payloads()).as(BinaryMessage.Grounds::new);
        return oneOf(
                combine(rounds(), flags(), grounds, payloads()).as(BinaryMessage.PreVote::new),
                combine(rounds(), flags(), payloads(), payloads()).as(BinaryMessage.MainVote::new),
                combine(rounds(), grounds, grounds, payloads()).as(BinaryMessage.Abstain::new),
                combine(rounds(), payloads()).as(BinaryMessage.CoinShare::new),
                combine(rounds(), payloads()).as(BinaryMessage.FollowsCoin::new),
                verdicts().map(BinaryMessage.Decide::new));
    }

    static Arbitrary<AgreementMessage> agreement() {
        return oneOf(
                combine(flags(), payloads()).as(AgreementMessage.Proposal::new),
                combine(flags(), payloads()).as(AgreementMessage.Evidence::new),
                binary().map(AgreementMessage.Voting::new));
    }

    public static Arbitrary<MultiValuedMessage> multiValued(int parties) {
        return oneOf(
                combine(party(parties), consistent(payloads())).as(MultiValuedMessage.InProposal::new),
                combine(party(parties), closings()).as(MultiValuedMessage.Closed::new),
                combine(party(parties), consistent(bytes(0, Long.BYTES))).as(MultiValuedMessage.InSet::new),
                payloads().map(MultiValuedMessage.OrderShare::new),
                combine(party(parties), flags()).as(MultiValuedMessage.Ballot::new),
                combine(seats(parties), binary()).as(MultiValuedMessage.InAgreement::new),
                decisions(parties).map(MultiValuedMessage.Decided::new));
    }

    public static Arbitrary<UncheckedClosing> closings() {
        return combine(payloads(), payloads()).as(UncheckedClosing::new);
    }

    public static Arbitrary<UncheckedDecision> decisions(int parties) {
        return combine(seats(parties), closings(), verdicts()).as(UncheckedDecision::new);
    }

    static Arbitrary<Verdict> verdicts() {
        return combine(flags(), rounds(), flags(), payloads()).as(Verdict::new);
    }

    private static Arbitrary<Seat> seats(int parties) {
        return combine(party(parties), flags()).as(Seat::new);
    }

    private static Arbitrary<Integer> rounds() {
        return Arbitraries.integers().between(1, BinaryMessage.MAX_ROUND);
    }
}
