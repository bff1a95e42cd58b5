package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.sintra.service.internal.protocol.Entry;

/** Four servers, so two must have waited. */
class ClockTest {
    private final State.Home home = new Rig().homeIn(Rig.REALM);
    private final Clock clock = new Clock();

    @Test
    void oneServerCannotMoveItHoweverOftenItSpeaks() {
        assertThat(clock.count(new Entry.Tick(0), 3, home)).isFalse();
        assertThat(clock.count(new Entry.Tick(0), 3, home)).isFalse();
        assertThat(clock.count(new Entry.Tick(0), 1, home)).isTrue();
        assertThat(clock.count(new Entry.Tick(1), 3, home)).isFalse();
    }

    @Test
    void onlyTicksForThePresentTimeCount() {
        clock.count(new Entry.Tick(1), 2, home);
        assertThat(clock.count(new Entry.Tick(0), 0, home)).isFalse();
        assertThat(clock.count(new Entry.Tick(0), 1, home)).isTrue();

        clock.count(new Entry.Tick(0), 3, home);
        assertThat(clock.count(new Entry.Tick(1), 0, home)).isFalse();
    }

    @Test
    void aSnapshotKeepsWhoHasWaited() throws IOException {
        clock.count(new Entry.Tick(0), 3, home);
        ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
        clock.write(snapshot);
        Clock restored = new Clock();
        restored.read(new ByteArrayInputStream(snapshot.toByteArray()));

        assertThat(restored.count(new Entry.Tick(0), 3, home)).isFalse();
        assertThat(restored.count(new Entry.Tick(0), 0, home)).isTrue();
    }
}
