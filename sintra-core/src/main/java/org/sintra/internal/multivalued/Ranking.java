package org.sintra.internal.multivalued;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;

/** Lines up the candidates, in the same way at every honest party. */
interface Ranking {
    /** Tells it which n−t or more proposals this party holds. Only the first call counts. */
    void commit(PartySet held);

    /** Takes note of a set's message that this party said before a restart. */
    void recall(MultiValuedMessage.InSet said);

    /** Takes a set's message or a coin share. */
    Receipt receive(int from, MultiValuedMessage message);

    /** Every party once, as soon as the order is known. */
    Optional<List<Integer>> candidates();

    /** Whether a voter may vote no on the candidate; empty while that is not known. */
    Optional<Boolean> allowsNo(int voter, int candidate);
}
