package org.sintra.service;

/**
 * The request may have been applied, or may yet be, once. Making it again could apply it twice, unless it has a {@link
 * Ticket}.
 */
public final class OutcomeUnknownException extends RequestException {
    private static final long serialVersionUID = 1;

    OutcomeUnknownException(String why) {
        super("the request's outcome is unknown: " + why);
    }
}
