package org.sintra.internal.binary;

import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/** The statements that are signed in a binary agreement. */
public final class Votes {
    private Votes() {}

    public static Statement proposal(Scope agreement, boolean bit) {
        return new Statement(agreement, Statement.Kind.PROPOSAL, 0, valueOf(bit));
    }

    public static Statement preVote(Scope agreement, int round, boolean bit) {
        return new Statement(agreement, Statement.Kind.PRE_VOTE, round, valueOf(bit));
    }

    public static Statement mainVote(Scope agreement, int round, boolean bit) {
        return new Statement(agreement, Statement.Kind.MAIN_VOTE, round, valueOf(bit));
    }

    public static Statement abstention(Scope agreement, int round) {
        return new Statement(agreement, Statement.Kind.MAIN_VOTE, round, Bytes.EMPTY);
    }

    /** The bit that a coin stands for. */
    public static boolean bitOf(Bytes coin) {
        return (coin.unwrap()[0] & 1) == 1;
    }

    private static Bytes valueOf(boolean bit) {
        return new Encoder(1).flag(bit).toBytes();
    }
}
