package org.sintra.internal.keys;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.sintra.crypto.internal.proactive.Holding;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** One party's secret holdings in a sharing of each threshold key, with the commitments that they open. */
public record Stake(Commitments commitments, Map<Role, Holding> holdings) {
    public static Stake read(Decoder in) throws MalformedException {
        return readHoldings(in, Commitments.read(in));
    }

    /** Checks the number of values, and no more. */
    public static Stake readHoldings(Decoder in, Commitments commitments) throws MalformedException {
        Map<Role, Holding> holdings = new EnumMap<>(Role.class);
        boolean hasRows = in.flag();
        for (Role role : commitments.roles()) {
            Layout layout = commitments.of(role).layout();
            int row = hasRows ? layout.rowSize() : 0;
            holdings.put(
                    role,
                    new Holding(
                            in.list(row, row, Integers::read),
                            in.list(layout.columnSize(), layout.columnSize(), Integers::read)));
        }
        return new Stake(commitments, holdings);
    }

    public Encoder write(Encoder out) {
        return writeHoldings(out.fixed(commitments.encode()));
    }

    public Encoder writeHoldings(Encoder out) {
        boolean hasRows = hasRows();
        out.flag(hasRows);
        for (Role role : commitments.roles()) {
            out.list(hasRows ? of(role).row() : List.of(), Integers::write).list(of(role).column(), Integers::write);
        }
        return out;
    }

    public Holding of(Role role) {
        return requireNonNull(holdings.get(role));
    }

    /** Without them the party has its shares, but cannot help others to theirs, nor take part in a refresh. */
    public boolean hasRows() {
        return holdings.values().stream().allMatch(Holding::hasRow);
    }

    /** Whether its shares are that party's. */
    boolean isOf(int party) {
        return commitments.roles().stream()
                .allMatch(role -> commitments.of(role).isShare(party, of(role).share()));
    }

    @Override
    public String toString() {
        return "Stake[in " + commitments.hash() + "]";
    }
}
