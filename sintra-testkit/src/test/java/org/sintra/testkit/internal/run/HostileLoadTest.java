package org.sintra.testkit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;
import org.sintra.testkit.internal.adversary.Flood;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.Filter;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.WorldSettings;

/** One party that censors or floods costs the honest ones neither messages nor memory. */
class HostileLoadTest {
    private static final ChannelSettings SETTINGS = new ChannelSettings(true, ChannelScenario.AMPLE_RETENTION_BYTES);
    private static final int MESSAGES_EACH = 40;

    /** The most that an honest node held at any step. */
    private static final class Peak {
        long bytes;
        long delivered;
    }

    private static void sendSteadily(ChannelUser user) {
        for (int i = 0; i < MESSAGES_EACH; i++) {
            Bytes payload = Bytes.utf8(user.node() + "." + i);
            user.node().after(i * 5L * Schedules.EVEN_DELAY, () -> user.send(payload));
        }
    }

    private static Peak underFlood(int packets) {
        Peak peak = new Peak();
        // The flooder is Byzantine by the plan, and gets its flood here, so that its length can be chosen.
        Plan plan = Runs.even(4, WorldSettings.USUAL.hedgeDelay(), Map.of(3, Misbehaviour.SILENCE));
        Runs.onChannel(plan, SETTINGS, (scenario, user) -> {
            SimulatedNode node = user.node();
            if (!node.isHonest()) {
                node.setFilter(Filter.HONEST);
                Flood.possess(node, packets);
                return;
            }
            sendSteadily(user);
            node.checkAfterEachStep(() -> node.channel().ifPresent(machine -> {
                peak.bytes =
                        Math.max(peak.bytes, node.earlyBytes() + machine.unorderedBytes() + machine.retainedBytes());
                peak.delivered = scenario.log().size();
            }));
        });
        System.out.printf(Locale.ROOT, "A flood of %,d packets: at most %,d bytes held%n", packets, peak.bytes);
        return peak;
    }

    @Test
    void memoryStaysFlatWhenAFloodIsTenTimesLonger() {
        Peak brief = underFlood(20_000);
        Peak tenfold = underFlood(200_000);

        assertThat(List.of(brief.delivered, tenfold.delivered)).containsOnly(3L * MESSAGES_EACH);
        assertThat(brief.bytes)
                .as("the shorter flood fills the budget")
                .isGreaterThan(Limits.EARLY_BYTES_PER_PEER - 8192);
        assertThat(tenfold.bytes).isLessThan(brief.bytes * 101 / 100);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 7})
    void aCensorLeavesNoHonestPartyWithABacklog(int parties) {
        List<Long> backlogs = new ArrayList<>();
        Plan plan = Runs.even(parties, WorldSettings.USUAL.hedgeDelay(), Map.of(0, Misbehaviour.CENSORSHIP));
        Runs.onChannel(plan, SETTINGS, (scenario, user) -> {
            sendSteadily(user);
            if (user.node().isHonest()) {
                user.onDelivery(() ->
                        backlogs.add(scenario.log().undeliveredOf(user.node().party())));
            }
        });
        assertThat(Collections.max(backlogs)).isBetween(1L, 2L);
    }
}
