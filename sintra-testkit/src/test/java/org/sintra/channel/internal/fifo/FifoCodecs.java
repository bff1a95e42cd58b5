package org.sintra.channel.internal.fifo;

import static net.jqwik.api.Arbitraries.oneOf;
import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.payloads;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.channel.internal.atomic.ChannelCodecs;
import org.sintra.internal.machine.Message;
import org.sintra.testkit.codec.Codec;

/** The formats of the reliable and the consistent channel. */
public final class FifoCodecs {
    private FifoCodecs() {}

    public static List<Codec<?>> all(int parties) {
        return List.of(
                Codec.wire("mark", marks(parties), Mark::write, in -> Mark.read(in, parties)),
                Codec.wire("fifo message", messages(parties), Message::write, in -> FifoMessage.read(in, parties)));
    }

    public static Arbitrary<FifoMessage> messages(int parties) {
        Arbitrary<List<Long>> perLane = numbers().list().ofSize(parties);
        Arbitrary<Attestation> attestations =
                combine(marks(parties), payloads()).as(Attestation::new);
        return oneOf(
                ChannelCodecs.batches(parties, false).map(FifoMessage.Streamed::new),
                combine(marks(parties), payloads()).as(FifoMessage.Echo::new),
                attestations.map(FifoMessage.Certified::new),
                numbers().map(FifoMessage.Ack::new),
                numbers().map(FifoMessage.Sent::new),
                combine(perLane, perLane, flags()).as(FifoMessage.Status::new),
                perLane.map(FifoMessage.Pull::new),
                ChannelCodecs.batches(parties, false).map(FifoMessage.Supplied::new),
                attestations.map(FifoMessage.RunEnd::new),
                Arbitraries.just(new FifoMessage.ReplyEnd()),
                combine(attestations, numbers(), numbers(), flags()).as(FifoMessage.Reached::new),
                combine(numbers(), numbers(), perLane, perLane, flags()).as(FifoMessage.Began::new),
                combine(numbers(), numbers(), numbers(), perLane, attestations).as(FifoMessage.Step::new));
    }

    private static Arbitrary<Mark> marks(int parties) {
        return combine(party(parties), ChannelCodecs.tips(), numbers(), flags()).as(Mark::new);
    }
}
