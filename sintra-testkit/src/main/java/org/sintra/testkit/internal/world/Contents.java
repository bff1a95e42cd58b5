package org.sintra.testkit.internal.world;

import java.util.Optional;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.ReliableMessage;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.runtime.Envelope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** A packet, decoded. Greetings and requests to resend have no message. */
public record Contents(Envelope envelope, Optional<Message> message) {
    public static Contents decode(Bytes packet, int parties) throws MalformedException {
        return Decoder.decode(packet, in -> {
            Envelope envelope = Envelope.read(in, parties);
            boolean hasMessage = envelope.purpose() == Envelope.Purpose.MESSAGE;
            return new Contents(
                    envelope, hasMessage ? Optional.of(read(envelope.kind(), in, parties)) : Optional.empty());
        });
    }

    public Bytes encode() {
        return message.map(envelope::around).orElseGet(envelope::alone).bytes();
    }

    public Scope scope() {
        return envelope.id().scope(envelope.kind());
    }

    @Override
    public String toString() {
        return envelope.id() + " " + message.map(Object::toString).orElseGet(envelope.purpose()::toString);
    }

    private static Message read(InstanceKind kind, Decoder in, int parties) throws MalformedException {
        return switch (kind) {
            case RELIABLE_BROADCAST -> ReliableMessage.read(in);
            case CONSISTENT_BROADCAST -> ConsistentMessage.read(in, Limits.MAX_PAYLOAD_BYTES);
            case BINARY_AGREEMENT, VALIDATED_AGREEMENT, AGREEMENT_BIASED_TO_FALSE, AGREEMENT_BIASED_TO_TRUE ->
                AgreementMessage.read(in);
            case ARRAY_AGREEMENT_IN_FIXED_ORDER, ARRAY_AGREEMENT_IN_HASHED_ORDER, ARRAY_AGREEMENT_IN_COIN_ORDER ->
                MultiValuedMessage.read(in, parties, Limits.MAX_PAYLOAD_BYTES);
            case ATOMIC_CHANNEL, SECURE_CHANNEL ->
                ChannelMessage.read(in, parties, kind == InstanceKind.SECURE_CHANNEL);
            case RELIABLE_CHANNEL, CONSISTENT_CHANNEL -> FifoMessage.read(in, parties);
        };
    }
}
