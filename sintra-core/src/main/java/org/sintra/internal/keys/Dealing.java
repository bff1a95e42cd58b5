package org.sintra.internal.keys;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.Function;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.crypto.internal.proactive.Polynomial;
import org.sintra.internal.machine.Quorums;

/** One dealer's secret polynomials, one for each threshold key. */
public final class Dealing {
    private final Map<Role, Polynomial> polynomials;
    private final Commitments commitments;

    public Dealing(Quorums quorums, Map<Role, Layout> layouts, Function<Role, BigInteger> secrets, Seed seed) {
        this.polynomials = Maps.toMap(
                layouts.keySet(),
                role -> new Polynomial(
                        requireNonNull(layouts.get(role)), secrets.apply(role), seed.bytes(role.name())));
        this.commitments = new Commitments(quorums, Maps.toMap(layouts.keySet(), role -> of(role).commit()));
    }

    public Commitments commitments() {
        return commitments;
    }

    public Stake stakeOf(int party) {
        return new Stake(commitments, Maps.toMap(polynomials.keySet(), role -> of(role).holdingOf(party)));
    }

    private Polynomial of(Role role) {
        return requireNonNull(polynomials.get(role));
    }
}
