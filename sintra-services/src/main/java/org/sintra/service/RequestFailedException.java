package org.sintra.service;

/** The request was applied, and the {@link StateMachine} threw or returned no usable result; or the parties refuse to sign. */
public final class RequestFailedException extends RequestException {
    private static final long serialVersionUID = 1;

    RequestFailedException(String what) {
        super(what);
    }
}
