package org.sintra;

/** Something that a peer did and no honest party of the group would do. What it sent was dropped. It is immutable. */
public final class Fault {
    private final int party;
    private final String partyName;
    private final String description;

    Fault(int party, String partyName, String description) {
        this.party = party;
        this.partyName = partyName;
        this.description = description;
    }

    /** The index of the peer. Links are authenticated, so nobody else can have caused it. */
    public int party() {
        return party;
    }

    /** The peer's name. Unlike its index, that stays the same through a change of membership. */
    public String partyName() {
        return partyName;
    }

    /** One printable line, for people: its wording may change. */
    public String description() {
        return description;
    }

    @Override
    public String toString() {
        return partyName + ": " + description;
    }
}
