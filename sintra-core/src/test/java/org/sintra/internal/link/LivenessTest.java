package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.internal.link.LinkLimits.PATIENCE_TICKS;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.sintra.internal.wire.MalformedException;

final class LivenessTest {
    private final Liveness liveness = new Liveness();

    @Test
    void aTrickleOfBytesIsSilence() {
        receiveEachTick(LinkLimits.PROGRESS_BYTES / PATIENCE_TICKS - 1, PATIENCE_TICKS - 1);
        assertThat(liveness.isSilent()).isFalse();

        liveness.onTick();
        assertThat(liveness.isSilent()).isTrue();
    }

    @Test
    void dataStandsInForKeepAlivesOnlyAsFarAsABacklogGoes() {
        receiveEachTick(1 << 20, LinkLimits.MAX_BACKLOG_BYTES >> 20);
        assertThat(liveness.isSilent()).isFalse();

        receiveEachTick(1 << 20, PATIENCE_TICKS);
        assertThat(liveness.isSilent()).isTrue();
    }

    @Test
    void aPeerThatNearsThePingIsNotWedgedUntilItStops() {
        liveness.onPingSent(1, 0, 1 << 20);
        for (int taken = 1; taken <= 1000; taken++) {
            liveness.onKeepAlive(taken);
        }
        for (int i = 0; i < PATIENCE_TICKS; i++) {
            assertThat(liveness.isWedged()).isFalse();
            liveness.onKeepAlive(1000 - i % 2);
        }
        assertThat(liveness.isWedged()).isTrue();
    }

    @Test
    void aPeerThatReadsPastThePingWithoutAnsweringIsWedged() {
        liveness.onPingSent(1, 0, 100);
        for (int i = 0; i < PATIENCE_TICKS; i++) {
            liveness.onKeepAlive(100 + i);
        }
        assertThat(liveness.isWedged()).isTrue();
    }

    @Test
    void keepAlivesDoNotCountAgainstAPeerThatOwesNoPong() {
        for (int i = 0; i < PATIENCE_TICKS; i++) {
            liveness.onKeepAlive(0);
        }
        assertThat(liveness.isWedged()).isFalse();
    }

    @Test
    void aPongCountsOnceAndOnlyWithItsToken() throws MalformedException {
        liveness.onPingSent(42, 1000, 100);

        assertThatThrownBy(() -> liveness.onPong(41, 1001)).isInstanceOf(MalformedException.class);
        assertThat(liveness.onPong(42, 1500)).isEqualTo(Duration.ofNanos(500));
        assertThatThrownBy(() -> liveness.onPong(42, 1501)).isInstanceOf(MalformedException.class);
    }

    private void receiveEachTick(int bytes, int ticks) {
        for (int i = 0; i < ticks; i++) {
            liveness.onTick();
            liveness.onBytes(bytes);
        }
    }
}
