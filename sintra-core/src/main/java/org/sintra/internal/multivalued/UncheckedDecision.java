package org.sintra.internal.multivalued;

import java.util.Optional;
import org.sintra.internal.binary.Verdict;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** What claims to be a {@link Decision}: a candidate's closed proposal, and the verdict that accepted it. */
public record UncheckedDecision(Seat seat, UncheckedClosing proposal, Verdict verdict) {
    public static UncheckedDecision read(Decoder in, int parties, int maxValueBytes) throws MalformedException {
        return new UncheckedDecision(
                Seat.read(in, parties), UncheckedClosing.read(in, maxValueBytes), Verdict.read(in));
    }

    public Encoder write(Encoder out) {
        return verdict.write(proposal.write(seat.write(out)));
    }

    /**
     * The order of the candidates need not be known: an honest party votes on one only when all before it have been
     * turned down, so only one can have a verdict in its favour.
     */
    public Optional<Decision> check(Verifier verifier, Scope agreement) {
        if (!verdict.bit() || !verdict.isValid(verifier, Scopes.seat(agreement, seat), Candidacy.BIAS)) {
            return Optional.empty();
        }
        return proposal.check(verifier, Scopes.proposal(agreement, seat.candidate()))
                .map(closing -> new Decision(seat, closing, verdict));
    }
}
