package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class LobbyTest {
    private static final InetAddress HOME = InetAddresses.fromInteger(0);

    private final List<String> evicted = new ArrayList<>();
    private final Lobby<String> lobby = new Lobby<>(evicted::add);

    @Test
    void aHostThatFloodsEvictsOnlyItsOwnCallers() {
        lobby.enter("party", InetAddresses.fromInteger(1));
        flood(LinkLimits.LOBBY_SEATS + 1);

        assertThat(evicted).containsExactly("stranger 0", "stranger 1");
    }

    @Test
    void amongHostsWithEqualSharesTheOldestCallerGoes() {
        for (int i = 0; i <= LinkLimits.LOBBY_SEATS; i++) {
            lobby.enter("stranger " + i, InetAddresses.fromInteger(i));
        }

        assertThat(evicted).containsExactly("stranger 0");
    }

    @Test
    void noFloodEvictsACallerWithAFreshHello() {
        introduce("party", 1, 100);
        flood(2 * LinkLimits.LOBBY_SEATS);

        assertThat(evicted).hasSize(LinkLimits.LOBBY_SEATS).doesNotContain("party");
    }

    @Test
    void aReplayedHelloStaysAmongTheStrangers() {
        introduce("party", 1, 100);
        introduce("same hello", 1, 100);
        introduce("older hello", 1, 99);
        assertThat(evicted).isEmpty();

        flood(LinkLimits.LOBBY_SEATS);

        assertThat(evicted).containsExactly("same hello", "older hello");
    }

    @Test
    void eachPeerHasOneSeatOfItsOwn() {
        introduce("first", 1, 100);
        introduce("another peer", 2, 5);
        introduce("second", 1, 101);
        assertThat(evicted).containsExactly("first");

        lobby.leave("second");
        introduce("third", 1, 102);
        lobby.enter("stranger", HOME);
        lobby.evictAll();

        assertThat(evicted).containsExactlyInAnyOrder("first", "another peer", "third", "stranger");
    }

    private void introduce(String caller, int peer, long stamp) {
        lobby.enter(caller, HOME);
        lobby.introduce(caller, peer, stamp);
    }

    private void flood(int count) {
        IntStream.range(0, count).forEach(i -> lobby.enter("stranger " + i, HOME));
    }
}
