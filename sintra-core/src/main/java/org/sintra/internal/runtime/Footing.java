package org.sintra.internal.runtime;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Verifier;

/**
 * What a party runs its instances on in one epoch.
 *
 * @param endings where the channels went on when the term began
 * @param joined the term in which each party has become a member, by its name, unless it is one of the dealer's
 * @param doubtEndsAt if its journal replaces a lost one, the first epoch in which it cannot have used that
 */
public record Footing(
        Keyring keyring, List<Ending> endings, Map<String, Long> joined, long doubtEndsAt, boolean hasLeft) {
    /** In the dealer's term. */
    public static Footing of(Keyring keyring) {
        return new Footing(keyring, List.of(), Map.of(), Long.MAX_VALUE, false);
    }

    public static Footing of(Membership member) {
        return new Footing(
                member.keyring(),
                member.group().endings(),
                member.group().keys().lineage().joinings(),
                member.secrets().doubt().endsAt(),
                member.hasLeft());
    }

    Verifier verifier() {
        return keyring.verifier();
    }

    Set<String> membersSince(long term) {
        return verifier().names().stream()
                .filter(name -> joined.getOrDefault(name, 0L) <= term)
                .collect(toImmutableSet());
    }

    Optional<Ending> endingOf(ChannelId channel) {
        return endings.stream()
                .filter(ending -> ending.channel().equals(channel))
                .findFirst();
    }

    /** An application's instance lasts for a term, and one of the node's own for an epoch. */
    boolean mayHaveUsed(InstanceId id, Journal.Rejoin rejoin) {
        return id.isReserved()
                ? verifier().epoch() < doubtEndsAt
                : verifier().term() < doubtEndsAt && rejoin.mayHaveUsed(id.name());
    }
}
