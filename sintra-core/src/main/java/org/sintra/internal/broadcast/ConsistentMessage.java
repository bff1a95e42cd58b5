package org.sintra.internal.broadcast;

import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/** The messages of {@link ConsistentMachine}. */
public sealed interface ConsistentMessage extends Message {
    enum Tag {
        SEND,
        ECHO,
        FINAL
    }

    static ConsistentMessage read(Decoder in, int maxPayloadBytes) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case SEND -> new Send(in.bytes(maxPayloadBytes));
            case ECHO -> new Echo(in.hash(), in.bytes(Limits.MAX_SHARE_BYTES));
            case FINAL -> new Final(in.bytes(Limits.MAX_CERTIFICATE_BYTES));
        };
    }

    @Override
    default ConsistentMessage signedAnew(Keyring keyring, Scope scope) {
        return this instanceof Echo echo
                ? new Echo(echo.payload(), keyring.signShare(Closing.echoOf(scope, echo.payload())))
                : this;
    }

    record Send(Bytes payload) implements ConsistentMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.SEND).bytes(payload);
        }

        @Override
        public Traffic traffic() {
            return Message.trafficFor(payload);
        }
    }

    /** It names the payload, so that an honest echo of a lying sender is not taken for a bad share. */
    record Echo(Hash payload, Bytes share) implements ConsistentMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.ECHO).hash(payload).bytes(share);
        }
    }

    record Final(Bytes certificate) implements ConsistentMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.FINAL).bytes(certificate);
        }
    }
}
