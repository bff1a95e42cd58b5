package org.sintra.internal.epoch;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Supplier;
import org.sintra.crypto.internal.proactive.Commitment;
import org.sintra.crypto.internal.proactive.Holding;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.internal.keys.Commitments;
import org.sintra.internal.keys.Dealing;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.Role;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.machine.Quorums;

/** The arithmetic of one plan: what its dealers share, and how their dealings add up. Pure. */
final class Resharing {
    private final Commitments old;
    private final boolean isChange;
    private final Quorums quorums;
    private final Map<Role, Layout> layouts;

    Resharing(PublicGroup group, Plan plan) {
        this.old = group.keys().commitments();
        this.isChange = plan.isChange();
        this.quorums = plan.motion().quorums(group.epoch());
        this.layouts = isChange ? old.layoutsHandedTo(quorums) : old.layouts();
    }

    /** Of the new parties. */
    Quorums quorums() {
        return quorums;
    }

    /** A refresh needs one honest dealer, and a change as many as any key has for its threshold. */
    int dealersNeeded() {
        return isChange ? old.quorums().allButFaulty() : old.quorums().oneHonest();
    }

    Dealing deal(Stake own, Seed seed) {
        return new Dealing(quorums, layouts, role -> isChange ? own.of(role).share() : BigInteger.ZERO, seed);
    }

    /** Whether these commit to what that dealer is to share. */
    boolean isDealingOf(int dealer, Commitments dealt) {
        return dealt.quorums().equals(quorums)
                && dealt.layouts().equals(layouts)
                && dealt.roles().stream()
                        .allMatch(role -> isChange
                                ? dealt.of(role).sharesShareOf(old.of(role), dealer)
                                : dealt.of(role).sharesZero());
    }

    static boolean isPartOf(int party, Stake part) {
        return part.commitments().roles().stream()
                .allMatch(role -> part.commitments().of(role).isDealt(party, part.of(role)));
    }

    /** A party's stake in the next epoch, from its whole parts by dealer, and in a refresh from its present stake. */
    Stake sum(NavigableMap<Integer, Stake> parts, Supplier<Stake> present) {
        Map<Role, Commitment> commitments = new EnumMap<>(Role.class);
        Map<Role, Holding> holdings = new EnumMap<>(Role.class);
        layouts.forEach((role, layout) -> {
            List<Stake> terms = new ArrayList<>(parts.values());
            List<BigInteger> weights;
            if (isChange) {
                int needed = old.of(role).layout().rowSize();
                terms.subList(needed, terms.size()).clear();
                weights = old.of(role).weightsOf(List.copyOf(parts.keySet()).subList(0, needed));
            } else {
                terms.add(present.get());
                weights = Collections.nCopies(terms.size(), BigInteger.ONE);
            }
            commitments.put(
                    role,
                    Commitment.sum(
                            Lists.transform(terms, term -> term.commitments().of(role)), weights));
            holdings.put(role, Holding.sum(layout, Lists.transform(terms, term -> term.of(role)), weights));
        });
        return new Stake(new Commitments(quorums, commitments), holdings);
    }
}
