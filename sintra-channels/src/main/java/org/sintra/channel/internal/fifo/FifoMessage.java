package org.sintra.channel.internal.fifo;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.List;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/** The messages of {@link FifoMachine}. A list of numbers has a batch number for each lane. */
public sealed interface FifoMessage extends Message {
    /** The order of the constants is part of the format. */
    enum Tag {
        STREAMED,
        ECHO,
        CERTIFIED,
        ACK,
        STATUS,
        PULL,
        SUPPLIED,
        RUN_END,
        REPLY_END,
        REACHED,
        STEP,
        SENT,
        BEGAN
    }

    static FifoMessage read(Decoder in, int parties) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case STREAMED -> new Streamed(Batch.read(in, parties));
            case ECHO -> new Echo(Mark.read(in, parties), in.bytes(Limits.MAX_SHARE_BYTES));
            case CERTIFIED -> new Certified(Attestation.read(in, parties));
            case ACK -> new Ack(in.number());
            case STATUS -> new Status(readNumbers(in, parties), readNumbers(in, parties), in.flag());
            case PULL -> new Pull(readNumbers(in, parties));
            case SUPPLIED -> new Supplied(Batch.read(in, parties));
            case RUN_END -> new RunEnd(Attestation.read(in, parties));
            case REPLY_END -> new ReplyEnd();
            case REACHED -> new Reached(Attestation.read(in, parties), in.number(), in.number(), in.flag());
            case STEP ->
                new Step(
                        in.number(), in.number(), in.number(), readNumbers(in, parties), Attestation.read(in, parties));
            case SENT -> new Sent(in.number());
            case BEGAN ->
                new Began(in.number(), in.number(), readNumbers(in, parties), readNumbers(in, parties), in.flag());
        };
    }

    private static List<Long> readNumbers(Decoder in, int parties) throws MalformedException {
        return in.list(parties, parties, Decoder::number);
    }

    private static Encoder writeNumbers(Encoder out, List<Long> numbers) {
        return out.list(numbers, (number, each) -> each.number(number));
    }

    /** Certificates, reports, requests and replies commit their sender to nothing. */
    @Override
    default boolean isBinding() {
        return this instanceof Streamed
                || this instanceof Echo
                || this instanceof Reached
                || this instanceof Sent
                || this instanceof Began;
    }

    /** A reply brings all that batches and echoes came to. */
    @Override
    default boolean isLive() {
        return this instanceof Streamed || this instanceof Echo;
    }

    /** A batch's signature is checked only as it comes from its owner, so any epoch's will do. */
    @Override
    default FifoMessage signedAnew(Keyring keyring, Scope scope) {
        return this instanceof Echo echo
                ? new Echo(echo.mark(), keyring.signShare(echo.mark().echo(scope)))
                : this;
    }

    /** The next batch of its sender's lane. */
    record Streamed(Batch batch) implements FifoMessage {
        @Override
        public void write(Encoder out) {
            batch.write(out.choice(Tag.STREAMED));
        }

        @Override
        public Traffic traffic() {
            return Traffic.BULK;
        }
    }

    /** Its sender holds the lane up to the mark, and will echo no other chain. */
    record Echo(Mark mark, Bytes share) implements FifoMessage {
        @Override
        public void write(Encoder out) {
            mark.write(out.choice(Tag.ECHO)).bytes(share);
        }
    }

    /** The latest certificate on its sender's lane, or one of those that closed the channel. */
    record Certified(Attestation attestation) implements FifoMessage {
        @Override
        public void write(Encoder out) {
            attestation.write(out.choice(Tag.CERTIFIED));
        }
    }

    /** Its sender has delivered the recipient's lane up to this batch. */
    record Ack(long number) implements FifoMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.ACK).number(number);
        }
    }

    /**
     * How far its sender has come.
     *
     * @param pruned the last batch that it cannot supply
     */
    record Status(List<Long> delivered, List<Long> pruned, boolean isClosed) implements FifoMessage {
        static Status initial(int parties) {
            List<Long> zeros = Collections.nCopies(parties, 0L);
            return new Status(zeros, zeros, false);
        }

        /** Each replaces the last, so behind a queue of echoes none might ever reach a peer that is slow. */
        @Override
        public boolean overtakes() {
            return true;
        }

        @Override
        public void write(Encoder out) {
            writeNumbers(writeNumbers(out.choice(Tag.STATUS), delivered), pruned)
                    .flag(isClosed);
        }
    }

    /** Asks for what follows the batches that its sender has delivered. */
    record Pull(List<Long> delivered) implements FifoMessage {
        @Override
        public void write(Encoder out) {
            writeNumbers(out.choice(Tag.PULL), delivered);
        }
    }

    /** Part of the answer to a pull. It travels with the data, so that the parts arrive in order. */
    sealed interface Reply extends FifoMessage {
        @Override
        default Traffic traffic() {
            return Traffic.BULK;
        }
    }

    /** The next batch of a run. */
    record Supplied(Batch batch) implements Reply {
        @Override
        public void write(Encoder out) {
            batch.write(out.choice(Tag.SUPPLIED));
        }
    }

    /** Vouches for the batches before it. It comes alone in place of those that are no longer kept. */
    record RunEnd(Attestation attestation) implements Reply {
        @Override
        public void write(Encoder out) {
            attestation.write(out.choice(Tag.RUN_END));
        }
    }

    /** Its sender may be asked again. */
    record ReplyEnd() implements Reply {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.REPLY_END);
        }
    }

    /**
     * How far a party has delivered one lane, as it keeps that in its journal. It is never sent.
     *
     * @param slot where the step that led here lies in its history
     * @param jumpedTo the batch that it last jumped to, or 0
     * @param isForked whether it has echoed a fork that lost
     */
    record Reached(Attestation attestation, long slot, long jumpedTo, boolean isForked) implements FifoMessage {
        @Override
        public void write(Encoder out) {
            attestation
                    .write(out.choice(Tag.REACHED))
                    .number(slot)
                    .number(jumpedTo)
                    .flag(isForked);
        }
    }

    /** How many messages a party had streamed when it closed and dropped their batches. It stays in the journal. */
    record Sent(long count) implements FifoMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.SENT).number(count);
        }
    }

    /**
     * Where a party went on when its term began. It stays in the journal.
     *
     * @param slot the first of the term in its history
     * @param counts the sequence number that each lane begins with
     * @param floors the first sequence number of each lane that the party has yet to deliver
     */
    record Began(long slot, long position, List<Long> counts, List<Long> floors, boolean isClosed)
            implements FifoMessage {
        /** A channel that is new in its term has no such record, and begins at zero. */
        static Began in(List<FifoMessage> said, int parties) {
            List<Long> zeros = Collections.nCopies(parties, 0L);
            return Streams.stream(Iterables.filter(said, Began.class))
                    .findFirst()
                    .orElse(new Began(0, 0, zeros, zeros, false));
        }

        /** The position of the next message, when the lanes have been delivered up to these counts. */
        long positionAt(List<Long> delivered) {
            long sum = position;
            for (int lane = 0; lane < floors.size(); lane++) {
                sum += Math.max(0, delivered.get(lane) - floors.get(lane));
            }
            return sum;
        }

        @Override
        public void write(Encoder out) {
            writeNumbers(writeNumbers(out.choice(Tag.BEGAN).number(slot).number(position), counts), floors)
                    .flag(isClosed);
        }
    }

    /**
     * An entry of a party's history, in which one lane went on to a mark. It is never sent.
     *
     * @param floor that of the lane in the term
     */
    record Step(long term, long floor, long position, List<Long> deliveredBefore, Attestation attestation)
            implements FifoMessage {
        @Override
        public void write(Encoder out) {
            attestation.write(
                    writeNumbers(out.choice(Tag.STEP).number(term).number(floor).number(position), deliveredBefore));
        }
    }
}
