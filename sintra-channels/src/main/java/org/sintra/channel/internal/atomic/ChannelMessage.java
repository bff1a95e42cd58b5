package org.sintra.channel.internal.atomic;

import java.util.List;
import org.sintra.channel.internal.atomic.Kept.Reached;
import org.sintra.channel.internal.atomic.Kept.Remembered;
import org.sintra.channel.internal.atomic.Kept.Settled;
import org.sintra.channel.internal.atomic.Trail.Stretch;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Keyring;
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
public sealed interface ChannelMessage extends Message
        permits ChannelMessage.Returning,
                ChannelMessage.Reply,
                ChannelMessage.Streamed,
                ChannelMessage.InSlot,
                ChannelMessage.Status,
                ChannelMessage.Fetch,
                ChannelMessage.Pull,
                ChannelMessage.Released,
                ChannelMessage.FetchShares,
                Kept {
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
        REACHED,
        SETTLED,
        // Those of a secure channel.
        REMEMBERED,
        RELEASED,
        FETCH_SHARES,
        RELAYED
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

    static ChannelMessage read(Decoder in, int parties, boolean isSecure) throws MalformedException {
        Decoder.Reader<Batch> batches = each -> {
            Batch batch = Batch.read(each, parties);
            if (!batch.fits(isSecure)) {
                throw new MalformedException(isSecure ? "a batch is not encrypted" : "a batch is encrypted");
            }
            return batch;
        };
        int maxCutBytes = Cut.maxBytes(parties);
        Tag tag = in.choice(Tag.class);
        if (!isSecure && tag.compareTo(Tag.REMEMBERED) >= 0) {
            throw new MalformedException("only a secure channel has such a message");
        }
        return switch (tag) {
            case STREAMED -> new Streamed(batches.read(in));
            case IN_SLOT -> new InSlot(in.number(), MultiValuedMessage.read(in, parties, maxCutBytes));
            case STATUS -> new Status(in.number(), in.number(), in.number(), in.list(parties, parties, Tip::read));
            case FETCH ->
                new Fetch(in.number(), in.choice(Errand.class), in.number(parties - 1), Tip.read(in), in.number());
            case SUPPLY ->
                new Supply(in.number(), in.choice(Errand.class), in.list(1, ChannelLimits.WINDOW_BATCHES, batches));
            case PULL -> new Pull(in.number(), in.list(parties, parties, Decoder::number));
            case REPLAY -> new Replay(in.number(), UncheckedDecision.read(in, parties, maxCutBytes));
            case MORE -> new More(in.number());
            case CHECKPOINT ->
                new Checkpoint(
                        ChannelState.read(in, parties),
                        UncheckedDecision.read(in, parties, maxCutBytes),
                        Stretch.read(in));
            case RETURNING -> new Returning(Comeback.read(in, parties));
            case REACHED -> new Reached(ChannelState.read(in, parties), in.number());
            case SETTLED ->
                new Settled(
                        ChannelState.read(in, parties),
                        UncheckedDecision.read(in, parties, maxCutBytes),
                        in.list(0, parties * ChannelLimits.WINDOW_BATCHES, Tip::read),
                        Unsealing.read(in, parties));
            case REMEMBERED -> new Remembered(Stretch.read(in));
            case RELEASED -> new Released(in.number(), Unsealing.Share.read(in, parties));
            case FETCH_SHARES -> new FetchShares(in.number());
            case RELAYED -> new Relayed(in.number(), in.flag(), Unsealing.Share.read(in, parties));
        };
    }

    /** Requests, replies and reports commit their sender to nothing. */
    @Override
    default boolean isBinding() {
        return this instanceof Streamed
                || this instanceof Kept
                || (this instanceof InSlot part && part.message().isBinding());
    }

    /** A replay brings all that a slot's batches, votes and shares came to. */
    @Override
    default boolean isLive() {
        return this instanceof Streamed || this instanceof InSlot || this instanceof Released;
    }

    @Override
    default ChannelMessage signedAnew(Keyring keyring, Scope scope) {
        if (this instanceof InSlot part) {
            return new InSlot(part.slot(), part.message().signedAnew(keyring, InSlot.scope(scope, part.slot())));
        }
        return this instanceof Streamed own ? new Streamed(own.batch().signedAnew(keyring, scope)) : this;
    }

    /** Its sender has lost its journal, and asks to be let back in. */
    record Returning(Comeback comeback) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            comeback.write(out.choice(Tag.RETURNING));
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
     * @param slot the first slot that it has not decided
     * @param openedSlot the first slot that it has not delivered, which on a secure channel may be an earlier one
     * @param oldestSlot the first slot that it still keeps
     * @param tips the tips that it holds
     */
    record Status(long slot, long openedSlot, long oldestSlot, List<Tip> tips) implements ChannelMessage {
        /** Each replaces the last, so behind a queue of votes none might ever reach a peer that is slow. */
        @Override
        public boolean overtakes() {
            return true;
        }

        @Override
        public void write(Encoder out) {
            out.choice(Tag.STATUS)
                    .number(slot)
                    .number(openedSlot)
                    .number(oldestSlot)
                    .list(tips, Tip::write);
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

    /** Its sender's own decryption share of a slot. */
    record Released(long slot, Unsealing.Share share) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            share.write(out.choice(Tag.RELEASED).number(slot));
        }
    }

    /** Asks for the decryption shares from a slot on. */
    record FetchShares(long slot) implements ChannelMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.FETCH_SHARES).number(slot);
        }
    }

    /** Any party's decryption share of a past slot. */
    record Relayed(long slot, boolean isInReplay, Unsealing.Share share) implements Reply {
        @Override
        public void write(Encoder out) {
            share.write(out.choice(Tag.RELAYED).number(slot).flag(isInReplay));
        }
    }

    /**
     * In place of slots that are no longer kept: a later decision, and the state whose hash it names.
     *
     * @param window the ids that the state's {@link Trail} ends in
     */
    record Checkpoint(ChannelState state, UncheckedDecision decision, Stretch window) implements Reply {
        /** The objects around each id. */
        private static final int ID_OVERHEAD_BYTES = 64;

        @Override
        public int overheadBytes() {
            return window.ids().size() * ID_OVERHEAD_BYTES;
        }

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
            window.write(decision.write(state.write(out.choice(Tag.CHECKPOINT))));
        }
    }
}
