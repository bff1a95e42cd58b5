package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sintra.crypto.SigningKey;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.testkit.internal.world.DealtKeys;

class RosterTest {
    private final SecureRandom random = DealtKeys.seeded(99);
    private final Roster roster = Roster.initial(Rig.REALM.group());

    @Test
    void onePartyCannotAdmitHoweverOftenItVotes() {
        Entry.Vote vote = newcomer("carol");

        assertThat(List.of(roster.count(1, vote, 0), roster.count(1, vote, 1), roster.count(2, vote, 2)))
                .containsExactly(Standing.OPEN, Standing.OPEN, Standing.IN_EFFECT);
    }

    @Test
    void aPartysOldestOpenVoteMakesRoom() {
        List<Entry.Vote> votes = IntStream.rangeClosed(0, ServiceLimits.OPEN_VOTES_PER_PARTY)
                .mapToObj(i -> newcomer("c" + i))
                .toList();
        votes.forEach(vote -> roster.count(1, vote, 0));

        assertThat(roster.count(2, votes.get(0), 0)).isEqualTo(Standing.OPEN);
        assertThat(roster.count(2, votes.get(1), 0)).isEqualTo(Standing.IN_EFFECT);
    }

    @Test
    void aKeyServesOneName() {
        assertThat(roster.count(1, new Entry.Vote("carol", Optional.of(Rig.keyOf(Rig.ALICE))), 0))
                .isEqualTo(Standing.INVALID);
    }

    @Test
    void aFullRosterTakesNobodyUntilOneIsRevoked() {
        while (roster.accounts().size() < ServiceLimits.MAX_CLIENTS) {
            assertThat(carry(newcomer("c" + roster.accounts().size()))).isEqualTo(Standing.IN_EFFECT);
        }

        assertThat(carry(newcomer("late"))).isEqualTo(Standing.NO_ROOM);
        assertThat(carry(new Entry.Vote("bob", Optional.empty()))).isEqualTo(Standing.IN_EFFECT);
        assertThat(carry(newcomer("late"))).isEqualTo(Standing.IN_EFFECT);
    }

    private Standing carry(Entry.Vote vote) {
        roster.count(0, vote, 0);
        return roster.count(1, vote, 0);
    }

    private Entry.Vote newcomer(String name) {
        return new Entry.Vote(
                name, Optional.of(Key.of(SigningKey.generate(random).verifyingKey())));
    }
}
