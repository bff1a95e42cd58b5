package org.sintra.internal.epoch;

import java.util.Optional;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.Proposal;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * An operator's word to its own party, under that party's key.
 *
 * @param stamp higher than that of the order before, so that none can be replayed
 */
public record Order(Hash group, long epoch, long stamp, Wish wish, Bytes signature) implements Errand {
    private static final String DOMAIN = "SINTRA-V01-Order";

    /** The order of the constants is part of the format. */
    public enum Kind {
        /** Only say how things stand. */
        REPORT,
        REFRESH,
        /** Approve a change; or with none, stop approving. */
        APPROVE,

        /** Show the node's status. The node itself answers that. */
        STATUS
    }

    public record Wish(Kind kind, Optional<Proposal> change) {
        public static final Wish REPORT = new Wish(Kind.REPORT, Optional.empty());
        public static final Wish STATUS = new Wish(Kind.STATUS, Optional.empty());
        public static final Wish REFRESH = new Wish(Kind.REFRESH, Optional.empty());
        public static final Wish WITHDRAW = new Wish(Kind.APPROVE, Optional.empty());

        public static Wish approve(Proposal change) {
            return new Wish(Kind.APPROVE, Optional.of(change));
        }

        private Encoder write(Encoder out) {
            return out.choice(kind).fixed(new Motion(change).encode());
        }
    }

    /**
     * The party's answer. It is not signed.
     *
     * @param epoch the latest that the party knows of
     * @param text why the order was not taken, or else what the next epoch is waiting for
     */
    public record Answer(long epoch, boolean isTaken, String text) {
        private static final int MAX_TEXT_BYTES = 64 << 10;

        public static Answer read(Decoder in) throws MalformedException {
            return new Answer(in.number(), in.flag(), in.text(MAX_TEXT_BYTES));
        }

        public Bytes encode() {
            return new Encoder().number(epoch).flag(isTaken).text(text).toBytes();
        }
    }

    public static Order sign(SecretKeys party, long stamp, Wish wish) {
        return new Order(
                party.group(),
                party.epoch(),
                stamp,
                wish,
                party.identity().sign(digest(party.group(), party.epoch(), stamp, wish)));
    }

    static Order read(Decoder in) throws MalformedException {
        return new Order(
                in.hash(),
                in.number(),
                in.number(),
                new Wish(in.choice(Kind.class), Motion.read(in).change()),
                in.fixed(PartyKey.SIGNATURE_BYTES));
    }

    @Override
    public Bytes encode() {
        return wish.write(new Encoder()
                        .number(VERSION)
                        .flag(true)
                        .hash(group)
                        .number(epoch)
                        .number(stamp))
                .fixed(signature)
                .toBytes();
    }

    public boolean isSignedBy(PartyKey key) {
        return key.verify(digest(group, epoch, stamp, wish), signature);
    }

    private static Hash digest(Hash group, long epoch, long stamp, Wish wish) {
        return Hash.of(
                wish.write(new Encoder().text(DOMAIN).hash(group).number(epoch).number(stamp))
                        .toBytes());
    }
}
