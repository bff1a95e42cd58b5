package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.internal.wire.Traffic.BULK;
import static org.sintra.internal.wire.Traffic.VOTES;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.link.Rig.Party;
import org.sintra.internal.wire.Bytes;

final class DiallingTest {
    private static final InetAddress RIGHT = Rig.LOOPBACK;
    private static final InetAddress WRONG = InetAddresses.forString("::1");

    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aLateStarterIsLinkedAtOnceAndNothingIsLogged(int first) throws IOException {
        Party early = rig.start(first);
        rig.pass(Duration.ofSeconds(30));
        rig.until(() -> early.problem().startsWith("connection refused"));
        assertThat(early.network().isWritable(early.link(VOTES))).isFalse();
        early.send(VOTES, Bytes.utf8("lost"));

        Party late = rig.start(1 - first);
        rig.untilLinked(early, late);
        early.send(VOTES, Bytes.utf8("vote"));
        late.send(BULK, Bytes.utf8("batch"));
        rig.until(() -> !late.packets(VOTES).isEmpty() && !early.packets(BULK).isEmpty());

        assertThat(late.packets(VOTES)).containsExactly(Bytes.utf8("vote"));
        assertThat(early.packets(BULK)).containsExactly(Bytes.utf8("batch"));
        assertThat(early.problem() + late.problem()).isEmpty();
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aRestartedPeerGetsItsPortAndItsLinksBack() throws IOException {
        Party stays = rig.start(0);
        Party leaves = rig.start(1);
        rig.untilLinked(stays, leaves);

        rig.stop(leaves);
        rig.until(stays.heard().up::isEmpty);
        assertThat(stays.problem()).isNotEmpty();
        Party returns = rig.start(1);
        rig.pass(LinkLimits.LONGEST_RETRY);
        rig.untilLinked(stays, returns);

        assertThat(stays.heard().changes).hasSize(6);
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aNewlyAuthenticatedConnectionReplacesTheOldOne() throws Exception {
        Party party = rig.start(1);
        Wire old = Wire.linkTo(rig, party);

        Wire fresh = Wire.linkTo(rig, party);
        rig.until(old::hasEnded);
        party.send(VOTES, Bytes.utf8("vote"));

        assertThat(fresh.next(Frame.Type.DATA).payload().bytes()).isEqualTo(Bytes.utf8("vote"));
        assertThat(party.heard().changes).containsExactly("up 0 VOTES", "down 0 VOTES", "up 0 VOTES");
    }

    @Test
    void framesRightBehindTheConfirmationAreNotLost() throws Exception {
        Party party = rig.start(1);
        Wire wire = rig.call(1);
        CallerHandshake handshake = new CallerHandshake(rig.config(0), 1, 1, Entropy.nonce());
        wire.write(handshake.hello());

        wire.answer(wire.step(handshake));
        wire.send(Frames.data("early"));
        rig.until(() -> !party.packets(VOTES).isEmpty());

        assertThat(party.packets(VOTES)).containsExactly(Bytes.utf8("early"));
    }

    @Test
    void aPeerThatLinksAndDropsIsCalledEverMoreRarelyUntilALinkLasts() throws Exception {
        ServerSocketChannel listening = rig.listenAs(1);
        AtomicInteger attempts = new AtomicInteger();
        Party party = rig.start(rig.config(0), host -> {
            attempts.incrementAndGet();
            return Resolver.system(host);
        });
        for (int call = 1; call <= 10; call++) {
            int made = call;
            drop(answer(listening, party), party);
            rig.passUntil(() -> attempts.get() > made);
        }

        drop(answer(listening, party), party);
        rig.pass(LinkLimits.LONGEST_RETRY.dividedBy(3));
        assertThat(attempts).hasValue(11);
        rig.pass(LinkLimits.LONGEST_RETRY);
        assertThat(attempts).hasValue(12);

        Wire lasting = answer(listening, party);
        rig.pass(LinkLimits.STABLE_AFTER);
        drop(lasting, party);
        rig.pass(LinkLimits.FIRST_RETRY);
        assertThat(attempts).hasValue(13);
    }

    @Test
    void theHostIsResolvedAtEveryAttemptAndEachAddressIsTried() throws IOException {
        BlockingQueue<CompletableFuture<List<InetAddress>>> lookups = new LinkedBlockingQueue<>();
        HostAndPort named = HostAndPort.fromParts("bern", rig.address(1).getPort());
        Party callee = rig.start(1);
        Party caller = rig.start(Configs.with(1, named, rig.config(0)), host -> {
            CompletableFuture<List<InetAddress>> lookup = new CompletableFuture<>();
            lookups.add(lookup);
            return lookup;
        });

        lookups.remove().completeExceptionally(new IOException("no name server"));
        rig.passUntil(() -> !lookups.isEmpty() && caller.isUp(BULK) && callee.isUp(BULK));
        assertThat(caller.problem()).isEqualTo("unknown host \"bern\"");
        assertThat(callee.problem()).isEqualTo("it answers, but has not reached this party at " + rig.address(1));

        lookups.remove().complete(List.of(WRONG));
        rig.passUntil(() -> !lookups.isEmpty());
        assertThat(caller.isUp(VOTES)).isFalse();

        lookups.remove().complete(List.of(WRONG, RIGHT));
        rig.passUntil(() -> caller.isUp(VOTES));
        assertThat(lookups).isEmpty();
        assertThat(caller.problem()).isEmpty();
    }

    @Test
    void anAddressThatAnswersWronglyDoesNotHideTheNextOne() throws Exception {
        ServerSocketChannel listening = rig.listenAs(1);
        Party party = rig.start(rig.config(0), host -> CompletableFuture.completedFuture(List.of(RIGHT, RIGHT)));

        rig.accept(listening).close();
        rig.until(() -> !party.problem().isEmpty());
        assertThat(party.problem()).isEqualTo("it hung up during the handshake");

        answer(listening, party);
        assertThat(party.heard().changes).containsExactly("up 1 VOTES");
    }

    @Test
    void aListenerThatNeverAnswersIsGivenUp() throws Exception {
        ServerSocketChannel listening = rig.listenAs(1);
        Party party = rig.start(0);
        Wire mute = rig.accept(listening);
        mute.read(Greeting.BYTES);

        rig.pass(LinkLimits.HANDSHAKE_TIMEOUT);
        rig.until(mute::hasEnded);

        assertThat(party.problem()).isEqualTo("it accepts the call but does not answer");
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aLongAbsenceIsWarnedOfOnceEachTime() throws Exception {
        Party party = rig.start(0);
        for (int absences = 1; absences <= 2; absences++) {
            rig.pass(Duration.ofMinutes(4));
            assertThat(rig.log).hasSize(absences - 1);

            rig.pass(Duration.ofMinutes(3));
            assertThat(rig.log)
                    .hasSize(absences)
                    .last()
                    .asString()
                    .startsWith("WARN")
                    .contains("for 5 minutes: connection refused");

            Party peer = rig.start(1);
            rig.passUntil(() -> party.isUp(VOTES));
            rig.stop(peer);
        }
    }

    @CanIgnoreReturnValue
    private Wire answer(ServerSocketChannel listening, Party caller) throws Exception {
        Wire wire = rig.accept(listening);
        Handshake handshake = new CalleeHandshake(rig.config(1), Entropy.nonce());
        wire.answer(wire.step(handshake));
        wire.answer(wire.step(handshake));
        rig.until(() -> caller.isUp(VOTES));
        return wire;
    }

    private void drop(Wire wire, Party caller) throws IOException {
        wire.close();
        rig.until(() -> !caller.isUp(VOTES));
    }
}
