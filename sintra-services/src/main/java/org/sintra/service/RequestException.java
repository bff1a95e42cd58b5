package org.sintra.service;

/** A request has no result. The subclass tells whether it was applied. */
public abstract sealed class RequestException extends RuntimeException
        permits NotAppliedException, OutcomeUnknownException, RequestFailedException {
    private static final long serialVersionUID = 1;

    RequestException(String message) {
        super(message);
    }
}
