package org.sintra.channel.internal.atomic;

import java.util.List;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/** The messages of {@link AtomicMachine}. */
public sealed interface ChannelMessage extends Message {
    enum Tag {
        STREAMED,
        IN_SLOT,
        STATUS,
        FETCH,
        SUPPLY,
        PULL,
        REPLAY,
        MORE,
        CHECKPOINT,
        RETURNING,
        REACHED
    }

    /** Why batches are sent. A party has at most one request open with a peer for each lane and errand. */
    enum Errand {
        /** To check that peer's proposal. */
        PROPOSAL,
        /** To reach a tip that was decided, or that others report. */
        TIP,
        /** To go with a replayed decision. */
        REPLAY
    }

    static ChannelMessage read(Decoder in, int parties) throws MalformedException {
        int maxCutBytes = Cut.maxBytes(parties);
        return switch (in.choice(Tag.class)) {
            case STREAMED -> new Streamed(Batch.read(in, parties));
            case IN_SLOT -> new InSlot(in.number(), MultiValuedMessage.read(in, parties, maxCutBytes));
            case STATUS -> new Status(in.number(), in.number(), in.list(parties, parties, Tip::read));
            case FETCH ->
                new Fetch(in.number(), in.choice(Errand.class), in.number(parties - 1), Tip.read(in), in.number());
            case SUPPLY ->
                new Supply(
                        in.number(),
                        in.choice(Errand.class),
                        in.list(1, ChannelLimits.WINDOW_BATCHES, each -> Batch.read(each, parties)));
            case PULL -> new Pull(in.number(), in.list(parties, parties, Decoder::number));
            case REPLAY -> new Replay(in.number(), UncheckedDecision.read(in, parties, maxCutBytes));
            case MORE -> new More(in.number());
            case CHECKPOINT ->
                new Checkpoint(ChannelState.read(in, parties), UncheckedDecision.read(in, parties, maxCutBytes));
            case RETURNING -> new Returning(Comeback.read(in, parties));
            case REACHED -> new Reached(ChannelState.read(in, parties), in.number());
        };
    }

    /** Requests, replies and reports commit their sender to nothing. */
    @Override
    default boolean isBinding() {
        return this instanceof Streamed
                || this instanceof Reached
                || (this instanceof InSlot part && part.message().isBinding());
    }

    /** A replay brings all that a slot's batches and votes came to. */
    @Override
    default boolean isLive() {
        return this instanceof Streamed || this instanceof InSlot;
    }

    /** Its sender has lost its journal, and asks to be let back in. */
    record Returning(Comeback comeback) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            comeback.write(out.choice(Tag.RETURNING));
        }
    }

    /**
     * A party's state, as it keeps it in its journal. It is never sent.
     *
     * @param firstSlot the slot that the party last jumped to, or 0
     */
    record Reached(ChannelState state, long firstSlot) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            state.write(out.choice(Tag.REACHED)).number(firstSlot);
        }
    }

    /** What a party sends to one that is behind. Replies travel with the data, so that they arrive in order. */
    sealed interface Reply extends ChannelMessage {
        /** It is of no use to a party that is past this slot. */
        long slot();

        @Override
        default Traffic traffic() {
            return Traffic.BULK;
        }
    }

    /** The next batch of its sender's lane. */
    record Streamed(Batch batch) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            batch.write(out.choice(Tag.STREAMED));
        }

        @Override
        public Traffic traffic() {
            return Traffic.BULK;
        }
    }

    /** Part of the agreement on a slot's cut. */
    record InSlot(long slot, MultiValuedMessage message) implements ChannelMessage {
        public static Scope scope(Scope channel, long slot) {
            return channel.child("slot", slot);
        }

        @Override
        public void write(Encoder out) {
            message.write(out.choice(Tag.IN_SLOT).number(slot));
        }
    }

    /**
     * How far its sender has come.
     *
     * @param slot the first slot that it has not delivered
     * @param oldestSlot the first slot that it still keeps
     * @param tips the tips that it holds
     */
    record Status(long slot, long oldestSlot, List<Tip> tips) implements ChannelMessage {
        /** Each replaces the last, so behind a queue of votes none might ever reach a peer that is slow. */
        @Override
        public boolean overtakes() {
            return true;
        }

        @Override
        public void write(Encoder out) {
            out.choice(Tag.STATUS).number(slot).number(oldestSlot).list(tips, Tip::write);
        }
    }

    /** Asks for the batch at a tip, and for those before it whose number is above {@code after}. */
    record Fetch(long slot, Errand errand, int lane, Tip tip, long after) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            tip.write(out.choice(Tag.FETCH).number(slot).choice(errand).number(lane))
                    .number(after);
        }
    }

    /** Batches of one lane, the newest first, so that each is vouched for by a hash that came before it. */
    record Supply(long slot, Errand errand, List<Batch> batches) implements Reply {
        @Override
        public int overheadBytes() {
            return batches.size() * ChannelLimits.RETENTION_OVERHEAD_BYTES;
        }

        int lane() {
            return batches.get(0).lane();
        }

        @Override
        public void write(Encoder out) {
            out.choice(Tag.SUPPLY).number(slot).choice(errand).list(batches, Batch::write);
        }
    }

    /** Asks for the decisions from a slot on, with the batches beyond the number that its sender holds of each lane. */
    record Pull(long slot, List<Long> held) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.PULL).number(slot).list(held, (number, each) -> each.number(number));
        }
    }

    /** A past slot's decision. */
    record Replay(long slot, UncheckedDecision decision) implements Reply {
        @Override
        public void write(Encoder out) {
            decision.write(out.choice(Tag.REPLAY).number(slot));
        }
    }

    /** Opens a replay, and says before which slot it will end. It stays early until the asker has come that far. */
    record More(long slot) implements Reply {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.MORE).number(slot);
        }
    }

    /** In place of slots that are no longer kept: a later decision, and the state whose hash it names. */
    record Checkpoint(ChannelState state, UncheckedDecision decision) implements Reply {
        @Override
        public long slot() {
            return state.slot();
        }

        boolean isGenuine(Verifier verifier, Scope channel) {
            Hash claimed = state.hash(verifier, channel);
            return decision.check(verifier, InSlot.scope(channel, slot()))
                    .flatMap(checked ->
                            Cut.decode(checked.value(), verifier.quorums().parties()))
                    .filter(cut -> cut.state().equals(claimed))
                    .isPresent();
        }

        @Override
        public void write(Encoder out) {
            decision.write(state.write(out.choice(Tag.CHECKPOINT)));
        }
    }
}
