package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.internal.link.LinkLimits.PATIENCE_TICKS;
import static org.sintra.internal.link.LinkLimits.TICK;
import static org.sintra.internal.wire.Traffic.VOTES;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.sintra.internal.link.Rig.Party;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

final class KeepAliveTest {
    private static final Duration PATIENCE = TICK.multipliedBy(PATIENCE_TICKS);

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void theRoundTripIsMeasuredRightAfterLinkUpAndThenEveryTick() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        List<Duration> delays = List.of(Duration.ofMillis(30), Duration.ofMillis(70));

        for (Duration delay : delays) {
            long token = wire.next(Frame.Type.PING).value();
            rig.pass(delay);
            wire.send(Frame.control(Frame.Type.PONG, token));
            rig.until(() -> party.heard().roundTrips.contains(delay));
            rig.pass(TICK.minus(delay));
        }

        assertThat(party.heard().roundTrips).isEqualTo(delays);
    }

    @Test
    void idleLinksOutliveAnyTimeoutAndAPauseOfTheProcess() throws IOException {
        Party first = rig.start(0);
        Party second = rig.start(1);
        rig.untilLinked(first, second);

        rig.pass(PATIENCE.multipliedBy(2));
        rig.ticker.advance(1, TimeUnit.HOURS);
        rig.pass(PATIENCE.multipliedBy(2));

        assertThat(first.heard().changes).hasSize(2);
        assertThat(second.heard().changes).hasSize(2);
        assertThat(first.heard().roundTrips).hasSizeBetween(PATIENCE_TICKS, 4 * PATIENCE_TICKS + 2);
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aSilentPeerIsDropped() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);

        rig.pass(PATIENCE.minus(TICK));
        assertThat(party.isUp(VOTES)).isTrue();
        rig.pass(TICK);

        assertThat(party.isUp(VOTES)).isFalse();
        rig.until(wire::hasEnded);
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aPeerThatTalksButTakesNothingIsDropped() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        rig.settle();

        for (int tick = 0; tick < PATIENCE_TICKS; tick++) {
            assertThat(party.isUp(VOTES)).isTrue();
            wire.send(Frame.control(Frame.Type.KEEP_ALIVE, 0));
            wire.send(Frames.data("still here"));
            int sent = tick + 1;
            rig.until(() -> party.packets(VOTES).size() == sent);
            rig.pass(TICK);
        }

        assertThat(party.isUp(VOTES)).isFalse();
    }

    @Test
    void aLargeFrameMayArriveSlowly() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        Bytes packet = Frames.random(4 * PATIENCE_TICKS * 1024, 1);
        Bytes frame = wire.seal(Frames.data(packet));

        for (int sent = 0; sent < frame.size(); sent += 1 << 10) {
            wire.write(Frames.part(frame, sent, Math.min(frame.size(), sent + (1 << 10))));
            rig.pass(TICK);
        }
        rig.until(() -> !party.packets(VOTES).isEmpty());

        assertThat(party.packets(VOTES)).containsExactly(packet);
        assertThat(party.isUp(VOTES)).isTrue();
    }

    @Test
    void aLargeFrameMayLeaveSlowly() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        wire.send(Frame.control(Frame.Type.PONG, wire.next(Frame.Type.PING).value()));
        party.send(VOTES, Frames.random(Limits.MAX_PACKET_BYTES, 1));

        for (long tick = 1; tick <= 4 * PATIENCE_TICKS; tick++) {
            wire.send(Frame.control(Frame.Type.KEEP_ALIVE, tick << 10));
            rig.pass(TICK);
        }

        assertThat(party.heard().changes).containsExactly("up 0 VOTES");
    }

    @Test
    void keepAlivesReportTheBytesReceived() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        assertThat(wire.next(Frame.Type.KEEP_ALIVE).value()).isZero();

        wire.send(Frames.data("vote"));
        rig.until(() -> !party.packets(VOTES).isEmpty());
        rig.pass(TICK);

        assertThat(wire.next(Frame.Type.KEEP_ALIVE).value())
                .isEqualTo(Frames.data("vote").sizeOnWire());
    }
}
