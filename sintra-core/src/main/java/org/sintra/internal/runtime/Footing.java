package org.sintra.internal.runtime;

import java.util.List;
import java.util.Optional;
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
 * @param doubtEndsAt if its journal replaces a lost one, the first epoch in which it cannot have used that
 */
public record Footing(Keyring keyring, List<Ending> endings, long doubtEndsAt, boolean hasLeft) {
    /** In the dealer's term. */
    public static Footing of(Keyring keyring) {
        return new Footing(keyring, List.of(), Long.MAX_VALUE, false);
    }

    public static Footing of(Membership member) {
        return new Footing(
                member.keyring(),
                member.group().endings(),
                member.secrets().doubt().endsAt(),
                member.hasLeft());
    }

    Verifier verifier() {
        return keyring.verifier();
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
