package org.sintra.service.internal.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.HashCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.testkit.internal.world.DealtKeys;

/** Server 0 of seven gathers signatures, for which it needs two peers. No timer rings unless a test says so. */
class SignaturesTest {
    private static final List<Membership> SERVERS = DealtKeys.of(DealtKeys.SITE_PREFIX + "lima", new Quorums(7, 2));
    private static final Hash DIGEST = Hash.of(Bytes.utf8("letter"));

    private final List<Integer> asked = new ArrayList<>();
    private final List<Runnable> timers = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Signatures signatures = new Signatures(SERVERS.get(0).group(), 0, new Host());
    private long id;

    @BeforeEach
    void linkAll() {
        for (int peer = 1; peer < SERVERS.size(); peer++) {
            link(peer);
        }
    }

    @Test
    void twoPeersThatAnswerAreAllThatIsAsked() {
        Signatures.Wanted wanted = want();
        share(1);
        share(2);
        timers.forEach(Runnable::run);

        assertThat(wanted.signature()).isPresent();
        assertThat(asked).containsExactly(1, 2);
    }

    @Test
    void aLatePeerHasTheRestAskedAndComesLastFromThenOn() {
        want();
        share(2);
        timers.forEach(Runnable::run);
        assertThat(asked).containsExactly(1, 2, 3, 4, 5, 6);

        want();
        assertThat(asked).containsExactly(2, 3);
    }

    @Test
    void aPeerThatRefusesIsReplacedAtOnceAndByOnlyOne() {
        Signatures.Wanted wanted = want();
        refuse(1);
        refuse(1);
        refuse(6);
        signatures.onUnlinked(1);
        assertThat(asked).containsExactly(1, 2, 3);

        share(2);
        share(3);
        assertThat(wanted.signature()).isPresent();
    }

    @Test
    void aPeerThatRefusesWhatOthersSignComesLastFromThenOn() {
        want();
        refuse(1);
        share(2);
        share(3);

        want();
        assertThat(asked).containsExactly(2, 3);
    }

    @Test
    void aPeerThatRefusesWhatIsNeededNoMoreKeepsItsPlace() {
        Signatures.Wanted outdated = want();
        refuse(1);
        outdated.cancel();
        timers.forEach(Runnable::run);

        want();
        assertThat(asked).containsExactly(1, 2);
    }

    @Test
    void aPeerThatIsLostIsReplacedAtOnceAndAskedAgainWhenItReturns() {
        Signatures.Wanted wanted = want();
        signatures.onUnlinked(1);
        assertThat(asked).containsExactly(1, 2, 3);

        link(1);
        assertThat(asked).containsExactly(1, 2, 3, 1);
        share(1);
        share(2);
        assertThat(wanted.signature()).isPresent();
    }

    @Test
    void aPeerThatOwesNoShareIsNotReplacedWhenItIsLost() {
        want();
        share(1);
        signatures.onUnlinked(1);
        signatures.onUnlinked(6);

        assertThat(asked).containsExactly(1, 2);
    }

    @Test
    void aBadShareAfterARefusalDoesNotWaitForTheTimer() {
        Signatures.Wanted wanted = want();
        refuse(1);
        answer(2, Optional.of(shareOf(2, Hash.of(Bytes.utf8("another")))));
        share(3);
        assertThat(asked).contains(4);
        assertThat(warnings).hasSize(1);

        share(4);
        assertThat(wanted.signature()).isPresent();
    }

    @Test
    void aLiarIsReplacedWhereverItsShareIsAwaited() {
        want();
        long first = id;
        want();
        id = first;
        answer(1, Optional.of(Bytes.utf8("junk")));

        assertThat(asked).containsExactly(1, 2, 3);
    }

    private Signatures.Wanted want() {
        asked.clear();
        return signatures.want(0, DIGEST, () -> shareOf(0, DIGEST));
    }

    private void link(int peer) {
        signatures.onAnswer(peer, new Answer.Status(false, 0));
    }

    private void share(int peer) {
        answer(peer, Optional.of(shareOf(peer, DIGEST)));
    }

    private void refuse(int peer) {
        answer(peer, Optional.empty());
    }

    private void answer(int peer, Optional<Bytes> share) {
        signatures.onAnswer(peer, new Answer.Signed(id, 0, share));
    }

    private static Bytes shareOf(int server, Hash digest) {
        return SERVERS.get(server).signForSite(HashCode.fromBytes(digest.bytes().unwrap()));
    }

    private final class Host implements Courier.Host {
        @Override
        public Bytes endorse(Hash digest) {
            throw new AssertionError();
        }

        @Override
        public void ask(int peer, Ask ask) {
            asked.add(peer);
            id = ((Ask.Endorse) ask).id();
        }

        @Override
        public void send(int site, int receiver, Bytes pass, Bytes letter) {
            throw new AssertionError();
        }

        @Override
        public void after(Duration delay, Runnable action) {
            timers.add(action);
        }

        @Override
        public void warn(String what) {
            warnings.add(what);
        }
    }
}
