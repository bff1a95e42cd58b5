package org.sintra.internal.runtime;

import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;
import org.sintra.internal.wire.Traffic;

/** A live record in an instance's journal. The order of the tags is part of the format. */
sealed interface Note {
    enum Tag {
        OPENED,
        SAID,
        FINISHED,
        ABORTED
    }

    Parts encode();

    static Note decode(Bytes record) throws MalformedException {
        return Decoder.decode(record, in -> switch (in.choice(Tag.class)) {
            case OPENED -> new Opened(InstanceId.read(in, Limits.MAX_PARTIES), in.choice(InstanceKind.class));
            case SAID ->
                new Said(
                        in.number(Limits.MAX_PARTIES - 1 - Host.NOBODY) + Host.NOBODY,
                        new Encoded(in.choice(Traffic.class), in.fixed(record.size() - in.offset())));
            case FINISHED -> new Finished(in.bytes(Limits.MAX_PACKET_BYTES));
            case ABORTED -> new Aborted();
        });
    }

    record Opened(InstanceId id, InstanceKind kind) implements Note {
        @Override
        public Parts encode() {
            return id.write(new Encoder().choice(Tag.OPENED)).choice(kind).toParts();
        }
    }

    /** A message that was said or kept, and has not been withdrawn. */
    record Said(int recipient, Message message) implements Note {
        @Override
        public Parts encode() {
            Encoder out = new Encoder()
                    .choice(Tag.SAID)
                    .number((long) recipient - Host.NOBODY)
                    .choice(message.traffic());
            message.write(out);
            return out.toParts();
        }

        /** The message of a note that has been read. */
        <M> M decode(Blueprint.Codec<M> codec, int parties) throws MalformedException {
            return Decoder.decode(((Encoded) message).bytes(), in -> codec.read(in, parties));
        }
    }

    record Finished(Bytes outcome) implements Note {
        @Override
        public Parts encode() {
            return new Encoder().choice(Tag.FINISHED).bytes(outcome).toParts();
        }
    }

    record Aborted() implements Note {
        @Override
        public Parts encode() {
            return new Encoder().choice(Tag.ABORTED).toParts();
        }
    }

    /** A message as the journal holds it, which can be said again without knowing its protocol. */
    record Encoded(Traffic traffic, Bytes bytes) implements Message {
        @Override
        public void write(Encoder out) {
            out.fixed(bytes);
        }
    }
}
