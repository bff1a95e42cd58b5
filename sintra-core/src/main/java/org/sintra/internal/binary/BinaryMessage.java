package org.sintra.internal.binary;

import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** The messages of {@link BinaryMachine}. Rounds count from 1. */
public sealed interface BinaryMessage extends Message {
    /** Each round ends the agreement with a fixed chance, so no run comes near this. */
    int MAX_ROUND = 1 << 20;

    enum Tag {
        PRE_VOTE,
        MAIN_VOTE,
        ABSTAIN,
        COIN_SHARE,
        DECIDE,
        FOLLOWS_COIN
    }

    static BinaryMessage read(Decoder in) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case PRE_VOTE -> new PreVote(readRound(in), in.flag(), Grounds.read(in), readShare(in));
            case MAIN_VOTE -> new MainVote(readRound(in), in.flag(), readCertificate(in), readShare(in));
            case ABSTAIN -> new Abstain(readRound(in), Grounds.read(in), Grounds.read(in), readShare(in));
            case COIN_SHARE -> new CoinShare(readRound(in), readShare(in));
            case DECIDE -> new Decide(Verdict.read(in));
            case FOLLOWS_COIN -> new FollowsCoin(readRound(in), readCertificate(in));
        };
    }

    @Override
    default BinaryMessage signedAnew(Keyring keyring, Scope scope) {
        if (this instanceof PreVote vote) {
            return new PreVote(
                    vote.round(),
                    vote.bit(),
                    vote.grounds(),
                    keyring.signShare(Votes.preVote(scope, vote.round(), vote.bit())));
        } else if (this instanceof MainVote vote) {
            return new MainVote(
                    vote.round(),
                    vote.bit(),
                    vote.preVotes(),
                    keyring.signShare(Votes.mainVote(scope, vote.round(), vote.bit())));
        } else if (this instanceof Abstain vote) {
            return new Abstain(
                    vote.round(),
                    vote.forFalse(),
                    vote.forTrue(),
                    keyring.signShare(Votes.abstention(scope, vote.round())));
        }
        return this;
    }

    static int readRound(Decoder in) throws MalformedException {
        int round = in.number(MAX_ROUND);
        if (round == 0) {
            throw new MalformedException("there is no round 0");
        }
        return round;
    }

    private static Bytes readShare(Decoder in) throws MalformedException {
        return in.bytes(Limits.MAX_SHARE_BYTES);
    }

    private static Bytes readCertificate(Decoder in) throws MalformedException {
        return in.bytes(Limits.MAX_CERTIFICATE_BYTES);
    }

    /**
     * What justifies a pre-vote after the first round.
     *
     * @param certificate on the abstentions of the round before if {@code byCoin}, else on its pre-votes for the bit
     */
    record Grounds(boolean byCoin, Bytes certificate) {
        /** In the first round, the proof for the bit is all that a pre-vote needs. */
        public static final Grounds NONE = new Grounds(false, Bytes.EMPTY);

        static Grounds read(Decoder in) throws MalformedException {
            return new Grounds(in.flag(), readCertificate(in));
        }

        Encoder write(Encoder out) {
            return out.flag(byCoin).bytes(certificate);
        }
    }

    record PreVote(int round, boolean bit, Grounds grounds, Bytes share) implements BinaryMessage {
        @Override
        public void write(Encoder out) {
            grounds.write(out.choice(Tag.PRE_VOTE).number(round).flag(bit)).bytes(share);
        }
    }

    /** A main-vote for a bit, with the certificate on this round's pre-votes for it. */
    record MainVote(int round, boolean bit, Bytes preVotes, Bytes share) implements BinaryMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.MAIN_VOTE).number(round).flag(bit).bytes(preVotes).bytes(share);
        }
    }

    /** A main-vote for neither bit, with the grounds of a pre-vote for each. */
    record Abstain(int round, Grounds forFalse, Grounds forTrue, Bytes share) implements BinaryMessage {
        @Override
        public void write(Encoder out) {
            forFalse.write(out.choice(Tag.ABSTAIN).number(round));
            forTrue.write(out).bytes(share);
        }
    }

    record CoinShare(int round, Bytes share) implements BinaryMessage {
        /** A party has only one share of a coin, and can make it again. */
        @Override
        public boolean isBinding() {
            return false;
        }

        @Override
        public void write(Encoder out) {
            out.choice(Tag.COIN_SHARE).number(round).bytes(share);
        }
    }

    /** A party's next pre-vote will be this round's coin, on these abstentions. It is kept in the journal, and never sent. */
    record FollowsCoin(int round, Bytes abstentions) implements BinaryMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.FOLLOWS_COIN).number(round).bytes(abstentions);
        }
    }

    record Decide(Verdict verdict) implements BinaryMessage {
        @Override
        public void write(Encoder out) {
            verdict.write(out.choice(Tag.DECIDE));
        }
    }
}
