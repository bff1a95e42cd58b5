package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.internal.wire.Traffic.VOTES;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.sintra.internal.link.Rig.Party;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

final class StrangerTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aFloodIsCappedAndKeepsNoPartyOut() throws IOException {
        Party callee = rig.start(1);
        List<Wire> strangers = flood(LinkLimits.LOBBY_SEATS + 20);
        rig.until(() -> strangers.subList(0, 20).stream().allMatch(Wire::hasEnded));
        assertThat(strangers.subList(20, strangers.size())).noneMatch(Wire::hasEnded);

        Party caller = rig.start(0);
        rig.pass(LinkLimits.LONGEST_RETRY);
        rig.untilLinked(caller, callee);

        rig.pass(LinkLimits.HANDSHAKE_TIMEOUT);
        rig.until(() -> strangers.stream().allMatch(Wire::hasEnded));
        assertThat(callee.heard().changes).hasSize(2);
        assertThat(rig.log).isEmpty();
    }

    @Test
    void neitherAFloodNorItsOwnReplayedHelloBreaksAPartysHandshake() throws Exception {
        Party party = rig.start(1);
        CallerHandshake handshake = new CallerHandshake(rig.config(0), 1, 1, Entropy.nonce());
        Wire real = rig.call(1);
        real.write(handshake.hello());
        Handshake.Step linked = real.step(handshake);

        Wire replay = rig.call(1);
        replay.write(handshake.hello());
        replay.read(Greeting.BYTES);
        flood(LinkLimits.LOBBY_SEATS);
        rig.until(replay::hasEnded);
        assertThat(real.hasEnded()).isFalse();

        real.answer(linked);
        rig.until(() -> party.isUp(VOTES));
    }

    @Test
    void strangersNeitherBreakNorRelabelAWorkingLink() throws Exception {
        Party caller = rig.start(0);
        Party callee = rig.start(1);
        rig.untilLinked(caller, callee);
        Bytes hello = hello(rig.config(0));
        List<Bytes> inputs = List.of(
                Bytes.utf8("GET / HTTP/1.1\r\n\r\n"),
                Frames.random(4000, 1),
                Bytes.utf8("SINTRA\0\2\0\1"),
                Bytes.utf8("SINTRA\0\2\177\1"),
                hello(Configs.with(Mismatch.GROUP, rig.config(0))),
                hello(Configs.with(Mismatch.KEY, rig.config(0))),
                new Encoder().fixed(hello).fixed(Frames.random(Hmac.BYTES, 2)).toBytes());

        for (Bytes input : Iterables.concat(inputs, inputs)) {
            Wire stranger = rig.call(1);
            stranger.write(input);
            rig.until(stranger::hasEnded);
            assertThat(callee.problem()).isEmpty();
        }
        rig.call(1).reset();
        caller.send(VOTES, Bytes.utf8("vote"));
        rig.until(() -> !callee.packets(VOTES).isEmpty());

        assertThat(callee.heard().changes).hasSize(2);
        assertThat(rig.log).hasSize(3).allMatch(line -> line.startsWith("WARN Refused a caller from 127.0.0.1"));
        rig.stop(caller);
        assertThat(callee.problem()).doesNotContain("a caller in its name");
    }

    @Test
    void neitherDrippingBytesNorAReplayedHelloBuysMoreTime() throws IOException {
        rig.start(1);
        Bytes hello = hello(rig.config(0));
        Wire dripping = rig.call(1);
        Wire replaying = rig.call(1);
        Duration step = LinkLimits.HANDSHAKE_TIMEOUT.dividedBy(8);

        for (int i = 0; i < 7; i++) {
            rig.pass(step);
            dripping.write(Frames.part(hello, i, i + 1));
        }
        replaying.write(hello);
        replaying.read(hello.size());
        assertThat(List.of(dripping, replaying)).noneMatch(Wire::hasEnded);

        rig.pass(step.plus(LinkLimits.TICK));
        rig.until(() -> dripping.hasEnded() && replaying.hasEnded());
    }

    @Test
    void aRefusedCallerThatKeepsSendingIsCutOff() throws IOException {
        rig.start(1);
        Wire stranger = rig.call(1);
        stranger.write(hello(Configs.with(Mismatch.GROUP, rig.config(0))));

        assertThatThrownBy(() -> {
                    for (int i = 0; i < 1000; i++) {
                        stranger.write(Frames.random(LinkLimits.BYTES_AFTER_REFUSAL, i));
                        rig.turn();
                    }
                })
                .isInstanceOf(IOException.class);
    }

    private static Bytes hello(LinkConfig config) {
        return new CallerHandshake(config, 1, Long.MAX_VALUE, Entropy.nonce()).hello();
    }

    @CanIgnoreReturnValue
    private List<Wire> flood(int count) throws IOException {
        List<Wire> strangers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            strangers.add(rig.call(1));
            rig.settle();
        }
        return strangers;
    }
}
