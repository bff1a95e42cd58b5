package org.sintra.internal.multivalued;

import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/** The messages of {@link MultiValuedMachine}. */
public sealed interface MultiValuedMessage extends Message {
    enum Tag {
        IN_PROPOSAL,
        CLOSED,
        IN_SET,
        ORDER_SHARE,
        BALLOT,
        IN_AGREEMENT,
        DECIDED
    }

    static MultiValuedMessage read(Decoder in, int parties, int maxValueBytes) throws MalformedException {
        int lastParty = parties - 1;
        return switch (in.choice(Tag.class)) {
            case IN_PROPOSAL -> new InProposal(in.number(lastParty), ConsistentMessage.read(in, maxValueBytes));
            case CLOSED -> new Closed(in.number(lastParty), UncheckedClosing.read(in, maxValueBytes));
            case IN_SET -> new InSet(in.number(lastParty), ConsistentMessage.read(in, Long.BYTES));
            case ORDER_SHARE -> new OrderShare(in.bytes(Limits.MAX_SHARE_BYTES));
            case BALLOT -> new Ballot(in.number(lastParty), in.flag());
            case IN_AGREEMENT -> new InAgreement(Seat.read(in, parties), BinaryMessage.read(in));
            case DECIDED -> new Decided(UncheckedDecision.read(in, parties, maxValueBytes));
        };
    }

    @Override
    default MultiValuedMessage signedAnew(Keyring keyring, Scope scope) {
        if (this instanceof InProposal part) {
            return new InProposal(
                    part.proposer(), part.message().signedAnew(keyring, Scopes.proposal(scope, part.proposer())));
        } else if (this instanceof InSet part) {
            return new InSet(part.holder(), part.message().signedAnew(keyring, Scopes.set(scope, part.holder())));
        } else if (this instanceof InAgreement part) {
            return new InAgreement(part.seat(), part.message().signedAnew(keyring, Scopes.seat(scope, part.seat())));
        }
        return this;
    }

    /** Part of the broadcast of a party's proposal. */
    record InProposal(int proposer, ConsistentMessage message) implements MultiValuedMessage {
        @Override
        public void write(Encoder out) {
            message.write(out.choice(Tag.IN_PROPOSAL).number(proposer));
        }

        @Override
        public Traffic traffic() {
            return message.traffic();
        }
    }

    /** The proof for every vote in favour of this proposer. */
    record Closed(int proposer, UncheckedClosing closing) implements MultiValuedMessage {
        @Override
        public void write(Encoder out) {
            closing.write(out.choice(Tag.CLOSED).number(proposer));
        }

        @Override
        public Traffic traffic() {
            return Message.trafficFor(closing.payload());
        }
    }

    /** Part of the broadcast of the set of proposals that a party holds. */
    record InSet(int holder, ConsistentMessage message) implements MultiValuedMessage {
        @Override
        public void write(Encoder out) {
            message.write(out.choice(Tag.IN_SET).number(holder));
        }
    }

    /** A share of the coin that orders the candidates. */
    record OrderShare(Bytes share) implements MultiValuedMessage {
        @Override
        public boolean isBinding() {
            return false;
        }

        @Override
        public void write(Encoder out) {
            out.choice(Tag.ORDER_SHARE).bytes(share);
        }
    }

    /** The paper's yes-vote or no-vote: whether its sender holds the candidate's proposal. */
    record Ballot(int candidate, boolean isYes) implements MultiValuedMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.BALLOT).number(candidate).flag(isYes);
        }
    }

    /** Part of the binary agreement on a candidate. */
    record InAgreement(Seat seat, BinaryMessage message) implements MultiValuedMessage {
        @Override
        public boolean isBinding() {
            return message.isBinding();
        }

        @Override
        public void write(Encoder out) {
            message.write(seat.write(out.choice(Tag.IN_AGREEMENT)));
        }
    }

    record Decided(UncheckedDecision decision) implements MultiValuedMessage {
        @Override
        public void write(Encoder out) {
            decision.write(out.choice(Tag.DECIDED));
        }

        @Override
        public Traffic traffic() {
            return Message.trafficFor(decision.proposal().payload());
        }
    }
}
