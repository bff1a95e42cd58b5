package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.internal.wire.Traffic.BULK;
import static org.sintra.internal.wire.Traffic.VOTES;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.sintra.internal.link.Rig.Party;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;

final class FlowTest {
    private static final Bytes BATCH = Frames.random(1 << 20, 1);

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPeerThatDoesNotReadHoldsTheSenderBackUntilItDoes() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);

        int sent = fill(party);
        party.heard().writable.clear();
        for (int i = 0; i < sent; i++) {
            assertThat(wire.next(Frame.Type.DATA).payload().bytes()).isEqualTo(BATCH);
        }
        rig.until(() -> party.heard().writable.contains(party.link(VOTES)));

        assertThat(party.network().isWritable(party.link(VOTES))).isTrue();
    }

    @Test
    void roomThatAFlushMakesIsReportedAfterTheFlush() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        Link link = party.link(VOTES);
        Packet vote = new Packet(Bytes.utf8("vote"));
        int queued = 0;
        for (; party.network().isWritable(link); queued++) {
            party.network().send(link, vote);
        }

        party.send(VOTES, Bytes.utf8("last"));
        for (int i = 0; i < queued; i++) {
            assertThat(wire.next(Frame.Type.DATA).payload().bytes()).isEqualTo(vote.bytes());
        }
        rig.until(() -> !party.heard().writable.isEmpty());

        assertThat(queued * Frame.HEADER_BYTES).isLessThan(LinkLimits.HIGH_WATER_BYTES);
        assertThat(party.heard().writable).containsExactly(link);
    }

    @Test
    void pongsDoNotPileUpBehindAFullSocket() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        fill(party);
        for (int i = 0; i < 8; i++) {
            party.send(VOTES, BATCH);
        }

        for (int token = 0; token < 1000; token++) {
            wire.send(Frame.control(Frame.Type.PING, token));
        }
        wire.send(Frames.data("that was all"));
        rig.until(() -> !party.packets(VOTES).isEmpty());
        assertThat(wire.next(Frame.Type.PONG).value()).isZero();
        wire.send(Frame.control(Frame.Type.PING, 1000));

        assertThat(wire.next(Frame.Type.PONG).value()).isEqualTo(1000);
    }

    @Test
    void aSenderThatIgnoresTheWaterMarkLosesTheConnection() throws Exception {
        Party party = rig.start(1);
        Wire.linkTo(rig, party);
        Packet batch = new Packet(BATCH);

        for (int i = 0; i < (LinkLimits.MAX_QUEUED_BYTES >> 20) + 2; i++) {
            party.network().send(party.link(VOTES), batch);
        }
        rig.until(() -> !party.isUp(VOTES));

        assertThat(party.heard().changes).containsExactly("up 0 VOTES", "down 0 VOTES");
    }

    @Test
    void aWriteThatFailsIsReportedAfterTheFlush() throws Exception {
        Party party = rig.start(1);
        Wire.linkTo(rig, party).reset();

        party.send(VOTES, Bytes.utf8("first"));
        party.send(VOTES, Bytes.utf8("second"));
        assertThat(party.isUp(VOTES)).isTrue();
        rig.until(() -> !party.isUp(VOTES));

        assertThat(rig.log).isEmpty();
    }

    @Test
    void aVoteOvertakesABacklogOfBulkData() throws IOException {
        Party sender = rig.start(0);
        Party receiver = rig.start(1);
        rig.untilLinked(sender, receiver);

        for (int i = 0; i < 8; i++) {
            sender.send(BULK, BATCH);
        }
        sender.send(VOTES, Bytes.utf8("vote"));
        rig.until(() -> !receiver.packets(VOTES).isEmpty());
        assertThat(receiver.packets(BULK)).isEmpty();

        rig.until(() -> receiver.packets(BULK).size() == 8);
        assertThat(receiver.packets(BULK)).containsOnly(BATCH);
    }

    /** Sends until the socket buffers and the queue are full. */
    @CanIgnoreReturnValue
    private int fill(Party party) {
        int sent = 0;
        for (; party.network().isWritable(party.link(VOTES)); sent++) {
            assertThat(sent).isLessThan(LinkLimits.MAX_BACKLOG_BYTES / BATCH.size());
            party.send(VOTES, BATCH);
            rig.settle();
        }
        return sent;
    }
}
