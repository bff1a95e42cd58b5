package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.testkit.internal.world.DealtKeys;

/** Two sites of one server each. Lima leads. */
class SiteStateTest {
    private static final Quorums ALONE = new Quorums(1, 0);
    private static final Membership LIMA = DealtKeys.of("site lima", ALONE).get(0);
    private static final Membership OSLO = DealtKeys.of("site oslo", ALONE).get(0);
    private static final ClientKeys ALICE =
            DealtKeys.clients("site oslo", ALONE).get(0);
    private static final ClientKeys BOB = DealtKeys.clients("site oslo", ALONE).get(1);
    private static final int SMALL = Integer.BYTES;

    private final SiteRig lima;
    private final SiteRig oslo;

    SiteStateTest() throws IOException {
        lima = siteOf(LIMA);
        oslo = siteOf(OSLO);
    }

    @Test
    void theLargestCommandCrosses() throws IOException {
        oslo.order(ALICE, 1, 1L << 62, ServiceLimits.MAX_PAYLOAD_BYTES);
        oslo.correspondWith(lima);

        assertThat(List.of(lima.rig.applied, oslo.rig.applied)).containsExactly(1, 1);
    }

    @Test
    void aBundleThatFitsTheChannelButNoLetterHoldsNobodyUp() throws IOException {
        oslo.order(ALICE, 1, 0, ServiceLimits.MAX_PAYLOAD_BYTES, 10 << 10);
        oslo.order(BOB, 1, 0, SMALL);
        oslo.correspondWith(lima);

        assertThat(List.of(lima.rig.applied, oslo.rig.applied)).containsExactly(1, 1);
    }

    @Test
    void aRequestPastTheHighestNumberStopsNoReplica() throws IOException {
        oslo.order(ALICE, 1, 1L << 62, SMALL);
        oslo.order(ALICE, 1, 1L << 62, SMALL, SMALL);
        oslo.order(BOB, 1, 0, SMALL);
        oslo.correspondWith(lima);

        assertThat(List.of(lima.rig.applied, oslo.rig.applied)).containsExactly(2, 2);
    }

    @Test
    void aBundleThatIsSentAgainCrossesOnce() throws IOException {
        oslo.order(ALICE, 1, 0, SMALL);
        oslo.order(ALICE, 1, 0, SMALL);
        assertThat(oslo.letters).hasSize(1);

        oslo.correspondWith(lima);
        oslo.order(ALICE, 1, 0, SMALL);
        assertThat(oslo.letters).isEmpty();
        assertThat(List.of(lima.rig.applied, oslo.rig.applied)).containsExactly(1, 1);
    }

    @Test
    void noLetterIsWorthOrderingTwiceNotEvenAnAcknowledgement() throws IOException {
        oslo.order(ALICE, 1, 0, SMALL);
        List<Bytes> numbered = oslo.correspondWith(lima);
        lima.order(new Entry.Tick(0));
        Bytes acknowledgement = lima.letters.get(0);
        assertThat(oslo.state.isNews(acknowledgement)).contains(true);

        oslo.correspondWith(lima);
        assertThat(oslo.state.isNews(acknowledgement)).contains(false);
        assertThat(numbered)
                .isNotEmpty()
                .allSatisfy(letter -> assertThat(oslo.state.isNews(letter)).contains(false));
        assertThat(lima.state.isNews(acknowledgement)).isEmpty();
    }

    private static SiteRig siteOf(Membership member) throws IOException {
        return new SiteRig(Map.of("lima", LIMA.group(), "oslo", OSLO.group()), member.group()).signingAs(member);
    }
}
