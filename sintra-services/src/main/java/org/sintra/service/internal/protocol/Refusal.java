package org.sintra.service.internal.protocol;

/** Why a replica turns a caller away. The order of the constants is part of the format. */
public enum Refusal {
    VERSION("it runs a release of SINTRA that cannot talk to this one"),
    NO_SUCH_SERVICE("no service with this id is running there"),
    NOT_ADMITTED("it does not admit this client"),
    TOO_MANY_CONNECTIONS("it has too many connections"),
    MISBEHAVIOUR("it could not use what this client sent"),
    LEFT("it has left the group"),
    FETCHING("it is still fetching the state, and does not know this client yet");

    private final String phrase;

    Refusal(String phrase) {
        this.phrase = phrase;
    }

    public String phrase() {
        return phrase;
    }
}
