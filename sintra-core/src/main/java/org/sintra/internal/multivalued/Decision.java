package org.sintra.internal.multivalued;

import org.sintra.internal.binary.Verdict;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.wire.Bytes;

/** The outcome of a multi-valued agreement, known to be genuine. */
public final class Decision {
    private final UncheckedDecision proof;

    Decision(Seat seat, Closing proposal, Verdict verdict) {
        proof = new UncheckedDecision(seat, proposal.unchecked(), verdict);
    }

    public Bytes value() {
        return proof.proposal().payload();
    }

    /** Whether the leader won with its head start. */
    public boolean isLeaders() {
        return proof.seat().isHeadStart();
    }

    /** What convinces another party. */
    public UncheckedDecision proof() {
        return proof;
    }
}
