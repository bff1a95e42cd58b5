package org.sintra.service.internal.client;

import org.jspecify.annotations.Nullable;
import org.sintra.service.internal.protocol.Outcome;

/** What the parties have answered to one request. */
final class Replies {
    private final @Nullable Outcome[] byParty;

    Replies(int parties) {
        this.byParty = new Outcome[parties];
    }

    /** Notes a party's first answer, and returns how many parties have given that one. */
    int add(int party, Outcome outcome) {
        if (byParty[party] != null) {
            return 0;
        }
        byParty[party] = outcome;
        int matching = 0;
        for (Outcome each : byParty) {
            matching += outcome.equals(each) ? 1 : 0;
        }
        return matching;
    }
}
