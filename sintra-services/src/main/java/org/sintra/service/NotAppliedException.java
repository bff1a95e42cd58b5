package org.sintra.service;

/** The request never left the client, so it was not applied and never will be. It is safe to make it again. */
public final class NotAppliedException extends RequestException {
    private static final long serialVersionUID = 1;

    NotAppliedException(String why) {
        super("the request was not applied: " + why);
    }
}
