package org.sintra.internal.broadcast;

import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/** The messages of {@link ReliableMachine}. */
public sealed interface ReliableMessage extends Message {
    enum Tag {
        SEND,
        ECHO,
        READY
    }

    static ReliableMessage read(Decoder in) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case SEND -> new Send(in.bytes(Limits.MAX_PAYLOAD_BYTES));
            case ECHO -> new Echo(in.bytes(Limits.MAX_PAYLOAD_BYTES));
            case READY -> new Ready(in.hash());
        };
    }

    record Send(Bytes payload) implements ReliableMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.SEND).bytes(payload);
        }

        @Override
        public Traffic traffic() {
            return Message.trafficFor(payload);
        }
    }

    record Echo(Bytes payload) implements ReliableMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.ECHO).bytes(payload);
        }

        @Override
        public Traffic traffic() {
            return Message.trafficFor(payload);
        }
    }

    record Ready(Hash payload) implements ReliableMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.READY).hash(payload);
        }
    }
}
