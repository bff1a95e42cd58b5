package org.sintra.testkit.internal.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage;

/** Checks that an honest party never changes its ballot on a candidate. Ballots are not signed, so the ledger misses them. */
final class Ballots {
    /** Any longer packet is no ballot, and need not be decoded. */
    private static final int MAX_PACKET_BYTES = 48;

    private record Question(int voter, Scope agreement, int candidate) {}

    private final Map<Question, Boolean> sent = new HashMap<>();

    void check(Transfer transfer) {
        if (!transfer.from().isHonest() || transfer.packet().size() > MAX_PACKET_BYTES) {
            return;
        }
        Rewriter finder = new Rewriter() {
            @Override
            protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
                if (message instanceof MultiValuedMessage.Ballot ballot) {
                    Boolean before =
                            sent.put(new Question(transfer.from().party(), scope, ballot.candidate()), ballot.isYes());
                    Violation.unless(
                            before == null || before == ballot.isYes(),
                            "equivocation: the honest party %s changes its ballot to %s",
                            transfer.from(),
                            ballot);
                }
                return List.of();
            }
        };
        transfer.contents().ifPresent(finder::rewrite);
    }
}
