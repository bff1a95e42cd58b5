package org.sintra.internal.multivalued;

import org.sintra.internal.machine.Scope;

/** The names of the machines inside a multi-valued agreement. */
public final class Scopes {
    private Scopes() {}

    public static Scope proposal(Scope agreement, int proposer) {
        return agreement.child("proposal", proposer);
    }

    public static Scope set(Scope agreement, int holder) {
        return agreement.child("set", holder);
    }

    public static Scope seat(Scope agreement, Seat seat) {
        return agreement.child(seat.isHeadStart() ? "leader" : "candidate", seat.candidate());
    }
}
