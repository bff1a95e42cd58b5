package org.sintra.service.internal.client;

import org.sintra.service.internal.protocol.Outcome;

/** How a call has ended. */
public sealed interface Verdict {
    /** t+1 parties agree on this. */
    record Answered(Outcome outcome) implements Verdict {}

    /** The request never left the client. */
    record NotApplied(String why) implements Verdict {}

    /** The request may have been applied, or may yet be, once. */
    record Unknown(String why) implements Verdict {}
}
