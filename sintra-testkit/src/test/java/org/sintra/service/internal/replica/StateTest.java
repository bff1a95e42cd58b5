package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.snapshot.Records;

/** The bounds on the table that makes requests count once. */
class StateTest {
    private static final int LARGE = ServiceLimits.MAX_PAYLOAD_BYTES;

    private final Rig rig = new Rig();
    private final FlatState state = rig.stateOf(Rig.REALM);
    private long position;

    @Test
    void aFullSessionTakesNoMoreUntilItsClientHasTheResults() {
        Bundle tooMuch = Rig.bundle(Rig.ALICE, 0, 0, 0, 0, LARGE, LARGE, LARGE, LARGE, LARGE, 1, 1);
        apply(tooMuch);
        assertThat(apply(tooMuch)).isEqualTo(Effect.NONE);
        assertThat(rig.applied).isEqualTo(5);
        assertThat(rig.events).contains(ReplicaEvent.SESSION_FULL);

        apply(Rig.bundle(Rig.ALICE, 0, 5, 5, 0, 1, 1));

        assertThat(rig.applied).isEqualTo(7);
        assertThat(account(Rig.ALICE).bytes()).isLessThan(1000);
    }

    @Test
    void aClientThatFillsTheTableEvictsOnlyItself() {
        apply(Rig.bundle(Rig.BOB, 0, 0, 0, 0, LARGE));
        for (int session = 0; session < 40; session++) {
            apply(Rig.bundle(Rig.ALICE, session, 0, 0, position, LARGE));
            assertThat(account(Rig.ALICE).bytes() + account(Rig.BOB).bytes())
                    .isLessThanOrEqualTo(ServiceLimits.TABLE_BYTES);
        }

        assertThat(account(Rig.BOB).sessionCount()).isOne();
        assertThat(apply(Rig.bundle(Rig.ALICE, 0, 0, 0, 1, LARGE))).isEqualTo(Effect.EXPIRED);
        assertThat(rig.applied).isEqualTo(41);
    }

    @Test
    void aClientHasOnlySoManySessions() {
        for (int session = 0; session <= ServiceLimits.SESSIONS_PER_CLIENT; session++) {
            apply(Rig.bundle(Rig.ALICE, session, 0, 0, position, 0));
        }

        assertThat(account(Rig.ALICE).sessionCount()).isEqualTo(ServiceLimits.SESSIONS_PER_CLIENT);
        assertThat(account(Rig.ALICE).find(Rig.session(0))).isEmpty();
    }

    @Test
    void aSnapshotOfANewerVersionIsRefused() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Records.write(out, new Encoder().number(2));

        assertThatThrownBy(() -> state.read(new ByteArrayInputStream(out.toByteArray())))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("format version 2");
    }

    private Account account(ClientKeys client) {
        return state.roster().find(Rig.keyOf(client)).orElseThrow();
    }

    private Effect apply(Bundle bundle) {
        state.apply(bundle, new Delivered(0, position++, 1, 0, false, bundle.encode()), true);
        return rig.effect;
    }
}
