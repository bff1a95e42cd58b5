package org.sintra.internal.binary;

import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/** The messages of a binary agreement that is an instance of its own. */
public sealed interface AgreementMessage extends Message {
    enum Tag {
        PROPOSAL,
        EVIDENCE,
        VOTING
    }

    static AgreementMessage read(Decoder in) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case PROPOSAL -> new Proposal(in.flag(), in.bytes(Limits.MAX_SHARE_BYTES));
            case EVIDENCE -> new Evidence(in.flag(), in.bytes(Limits.MAX_PAYLOAD_BYTES));
            case VOTING -> new Voting(BinaryMessage.read(in));
        };
    }

    @Override
    default AgreementMessage signedAnew(Keyring keyring, Scope scope) {
        if (this instanceof Proposal proposal) {
            return new Proposal(proposal.bit(), keyring.signShare(Votes.proposal(scope, proposal.bit())));
        }
        return this instanceof Voting voting ? new Voting(voting.message().signedAnew(keyring, scope)) : this;
    }

    /** A signed proposal, in a plain agreement only. */
    record Proposal(boolean bit, Bytes share) implements AgreementMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.PROPOSAL).flag(bit).bytes(share);
        }
    }

    /** The proof for a bit. */
    record Evidence(boolean bit, Bytes proof) implements AgreementMessage {
        @Override
        public void write(Encoder out) {
            out.choice(Tag.EVIDENCE).flag(bit).bytes(proof);
        }

        @Override
        public Traffic traffic() {
            return Message.trafficFor(proof);
        }
    }

    record Voting(BinaryMessage message) implements AgreementMessage {
        @Override
        public boolean isBinding() {
            return message.isBinding();
        }

        @Override
        public void write(Encoder out) {
            message.write(out.choice(Tag.VOTING));
        }
    }
}
