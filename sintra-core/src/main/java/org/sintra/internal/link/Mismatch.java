package org.sintra.internal.link;

/** Why a handshake found the other end unfit to link with, and what the operator can do about it. */
public enum Mismatch {
    PROTOCOL("it does not speak SINTRA's link protocol", "Check the address, and what listens there."),
    VERSION("it speaks another version of the link protocol", "Run the same release of SINTRA at every party."),
    GROUP("it holds keys of another group", "Give every party its folder from one and the same deal."),
    EPOCH("its keys are of another epoch", "The party that is behind catches up by itself."),
    PARTY("the call reached another party than was meant", "Check the addresses, and which folder runs where."),
    KEY("it does not hold the key dealt for this pair", "Check who runs at that address."),
    GROUP_FILE("its group file differs from this party's", "Give every party the same group file.");

    private final String phrase;
    private final String advice;

    Mismatch(String phrase, String advice) {
        this.phrase = phrase;
        this.advice = advice;
    }

    public String phrase() {
        return phrase;
    }

    String advice() {
        return advice;
    }

    /** Whether the other end has shown the pair's key. Anyone can cause the other kinds. */
    boolean isProven() {
        return this == GROUP_FILE;
    }
}
