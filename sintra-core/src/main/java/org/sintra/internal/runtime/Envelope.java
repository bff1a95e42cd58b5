package org.sintra.internal.runtime;

import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** What every packet starts with. A message follows, if the purpose says so. */
public record Envelope(InstanceId id, InstanceKind kind, Purpose purpose) {
    /** The order of the constants is part of the format. */
    public enum Purpose {
        MESSAGE,
        /** The sender takes part in this instance. A party that has retired it replies with its answer. */
        GREETING,
        /** The sender has dropped early messages, and asks for all that was said in this instance. */
        RESEND,
        /** The sender could not answer some greeting, and asks for those of all open instances. The id means nothing. */
        ROLL_CALL
    }

    public static Envelope read(Decoder in, int parties) throws MalformedException {
        return new Envelope(InstanceId.read(in, parties), in.choice(InstanceKind.class), in.choice(Purpose.class));
    }

    public Packet around(Message message) {
        Encoder out = write();
        message.write(out);
        return new Packet(out.toParts());
    }

    public Packet alone() {
        return new Packet(write().toBytes());
    }

    private Encoder write() {
        return id.write(new Encoder()).choice(kind).choice(purpose);
    }
}
