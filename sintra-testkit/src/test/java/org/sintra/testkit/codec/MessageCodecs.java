package org.sintra.testkit.codec;

import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.payloads;
import static org.sintra.testkit.codec.Values.texts;

import com.google.common.collect.ImmutableList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.broadcast.ClosingCodecs;
import org.sintra.channel.internal.atomic.ChannelCodecs;
import org.sintra.channel.internal.fifo.FifoCodecs;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.Verdict;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.ReliableMessage;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.runtime.Envelope;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Limits;

/** All that parties send each other in packets, and the closings that applications pass on. */
public final class MessageCodecs {
    private static final int MAX_BYTES = Limits.MAX_PAYLOAD_BYTES;

    private MessageCodecs() {}

    public static List<Codec<?>> all(int parties) {
        Arbitrary<InstanceId> ids = combine(texts(1), Arbitraries.integers().between(InstanceId.NO_SENDER, parties - 1))
                .as(InstanceId::new);
        Arbitrary<Envelope> envelopes = combine(
                        ids, Arbitraries.of(InstanceKind.class), Arbitraries.of(Envelope.Purpose.class))
                .as(Envelope::new);
        return ImmutableList.<Codec<?>>builder()
                .add(
                        Codec.wire("id", ids, InstanceId::write, in -> InstanceId.read(in, parties)),
                        Codec.of(
                                "envelope",
                                envelopes,
                                envelope -> envelope.alone().bytes(),
                                input -> Decoder.decode(input, in -> Envelope.read(in, parties))),
                        Codec.wire(
                                "set of parties",
                                Values.partySets(parties),
                                PartySet::write,
                                in -> PartySet.read(in, parties)),
                        Codec.wire(
                                "reliable message",
                                MessageGenerators.reliable(),
                                Message::write,
                                ReliableMessage::read),
                        Codec.wire(
                                "consistent message",
                                MessageGenerators.consistent(payloads()),
                                Message::write,
                                in -> ConsistentMessage.read(in, MAX_BYTES)),
                        Codec.wire("binary message", MessageGenerators.binary(), Message::write, BinaryMessage::read),
                        Codec.wire(
                                "agreement message",
                                MessageGenerators.agreement(),
                                Message::write,
                                AgreementMessage::read),
                        Codec.wire(
                                "multi-valued message",
                                MessageGenerators.multiValued(parties),
                                Message::write,
                                in -> MultiValuedMessage.read(in, parties, MAX_BYTES)),
                        Codec.wire("verdict", MessageGenerators.verdicts(), Verdict::write, Verdict::read),
                        Codec.wire(
                                "decision",
                                MessageGenerators.decisions(parties),
                                UncheckedDecision::write,
                                in -> UncheckedDecision.read(in, parties, MAX_BYTES)),
                        ClosingCodecs.unchecked())
                .addAll(ChannelCodecs.all(parties))
                .addAll(FifoCodecs.all(parties))
                .build();
    }
}
