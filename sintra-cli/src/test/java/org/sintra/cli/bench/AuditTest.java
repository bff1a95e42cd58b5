package org.sintra.cli.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sintra.cli.io.ChannelKind;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Testimony;
import org.sintra.internal.group.Durability;

class AuditTest {
    private static final Map<Integer, Long> SENT = Map.of(0, 10L, 1, 11L);

    @Test
    void aMessageThatIsLostOrChangedAtAnyPartyFailsTheRun() {
        assertThatThrownBy(() -> audit(ChannelKind.RELIABLE, List.of(10L, 11L, 5L), List.of(10L, 12L, 5L)))
                .hasMessage("party 1 did not deliver just what sender 1 sent");
    }

    @Test
    void anotherOrderFailsItOnlyWhereOneIsPromised() throws IOException {
        audit(ChannelKind.RELIABLE, List.of(10L, 11L, 5L), List.of(10L, 11L, 6L));
        audit(ChannelKind.ATOMIC, List.of(10L, 11L, 5L), List.of(10L, 11L, 5L));

        assertThatThrownBy(() -> audit(ChannelKind.ATOMIC, List.of(10L, 11L, 5L), List.of(10L, 11L, 6L)))
                .hasMessage("parties 0 and 1 delivered different sequences");
    }

    private static void audit(ChannelKind channel, List<Long> first, List<Long> second) throws IOException {
        Audit.check(
                new Setup(2, 0, channel, true, Durability.SYNC, 0, false),
                Map.of(0, new Testimony(SENT, first, null, 0, 0), 1, new Testimony(Map.of(), second, null, 0, 0)));
    }
}
