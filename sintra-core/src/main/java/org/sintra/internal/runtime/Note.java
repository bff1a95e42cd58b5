package org.sintra.internal.runtime;

import java.util.List;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;
import org.sintra.internal.wire.Traffic;

/** A record in an instance's journal. The order of the tags is part of the format. */
sealed interface Note {
    enum Tag {
        OPENED,
        SAID,
        FINISHED,
        ABORTED,
        ARCHIVED
    }

    Parts encode();

    static Note decode(Bytes record) throws MalformedException {
        return Decoder.decode(record, in -> switch (in.choice(Tag.class)) {
            case OPENED ->
                new Opened(
                        InstanceId.read(in, Limits.MAX_PARTIES),
                        in.choice(InstanceKind.class),
                        in.number(),
                        in.number(Limits.MAX_PARTIES),
                        in.list(1, Limits.MAX_PARTIES, each -> each.text(Limits.MAX_ID_BYTES)));
            case SAID ->
                new Said(
                        in.number(Limits.MAX_PARTIES - 1 - Host.NOBODY) + Host.NOBODY,
                        new Encoded(in.choice(Traffic.class), in.fixed(record.size() - in.offset())));
            case FINISHED -> new Finished(in.bytes(Limits.MAX_PACKET_BYTES));
            case ABORTED -> new Aborted();
            case ARCHIVED ->
                new Archived(
                        in.number(Limits.MAX_PARTIES),
                        new Encoded(Traffic.BULK, in.fixed(record.size() - in.offset())));
        });
    }

    /** Says what the other live records are of, and in which term and among which parties they were said. */
    record Opened(InstanceId id, InstanceKind kind, long term, int faults, List<String> parties) implements Note {
        static Opened of(Blueprint<?, ?> blueprint, Verifier verifier) {
            return new Opened(
                    blueprint.id(),
                    blueprint.kind(),
                    verifier.term(),
                    verifier.quorums().faults(),
                    verifier.names());
        }

        @Override
        public Parts encode() {
            return id.write(new Encoder().choice(Tag.OPENED))
                    .choice(kind)
                    .number(term)
                    .number(faults)
                    .list(parties, (name, out) -> out.text(name))
                    .toParts();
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
    }

    /** An entry of the history, which outlives its term and so says how many parties that had. */
    record Archived(int parties, Message message) implements Note {
        @Override
        public Parts encode() {
            Encoder out = new Encoder().choice(Tag.ARCHIVED).number(parties);
            message.write(out);
            return out.toParts();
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

        <M> M decode(Blueprint.Codec<M> codec, int parties) throws MalformedException {
            return Decoder.decode(bytes, in -> codec.read(in, parties));
        }
    }
}
