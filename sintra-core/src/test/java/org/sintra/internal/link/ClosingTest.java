package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.internal.wire.Traffic.BULK;
import static org.sintra.internal.wire.Traffic.VOTES;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.sintra.internal.link.Rig.Party;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

final class ClosingTest {
    private static final Bytes BATCH = Frames.random(1 << 20, 1);

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void whatWasQueuedReachesAPeerThatIsItselfSending() throws IOException {
        Party closing = rig.start(0);
        Party staying = rig.start(1);
        rig.untilLinked(closing, staying);
        for (int i = 0; i < 8; i++) {
            closing.network().send(closing.link(BULK), new Packet(BATCH));
        }
        closing.network().send(closing.link(VOTES), new Packet(Bytes.utf8("last vote")));

        closing.heard().forbidden = true;
        CompletableFuture<Void> closed = closing.network().close();
        while (!staying.heard().up.isEmpty()) {
            staying.send(BULK, Bytes.utf8("unread input"));
            rig.turn();
        }
        rig.pass(LinkLimits.CLOSE_TIMEOUT.dividedBy(2));

        assertThat(closed).isCompleted();
        assertThat(staying.packets(BULK)).hasSize(8).containsOnly(BATCH);
        assertThat(staying.packets(VOTES)).containsExactly(Bytes.utf8("last vote"));
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aPeerThatDoesNotReadDelaysClosingOnlyUntilTheTimeout() throws Exception {
        Party party = rig.start(1);
        Wire deaf = Wire.linkTo(rig, party);
        Wire stranger = rig.call(1);
        rig.settle();
        for (int i = 0; i < 16; i++) {
            party.send(VOTES, BATCH);
        }

        party.heard().forbidden = true;
        CompletableFuture<Void> closed = party.network().close();
        rig.until(stranger::hasEnded);
        rig.pass(LinkLimits.CLOSE_TIMEOUT.minusMillis(100));
        assertThat(closed).isNotDone();
        rig.pass(Duration.ofMillis(200));

        assertThat(closed).isCompleted().isSameAs(party.network().close());
        rig.until(deaf::hasEnded);
    }

    @Test
    void closingFromTheListenerStopsDeliveryAtOnce() throws Exception {
        Party party = rig.start(1);
        Wire wire = Wire.linkTo(rig, party);
        List<CompletableFuture<Void>> closings = new ArrayList<>();
        party.heard().afterEachCall = () -> closings.add(party.network().close());

        wire.write(new Encoder()
                .fixed(wire.seal(Frames.data("one")))
                .fixed(wire.seal(Frames.data("two")))
                .toBytes());
        rig.until(wire::hasEnded);

        assertThat(party.packets(VOTES)).containsExactly(Bytes.utf8("one"));
        assertThat(closings).hasSize(1);
    }

    @Test
    void closingBetweenTheDownAndUpOfAReplacementLeavesNoLink() throws Exception {
        Party party = rig.start(1);
        Wire.linkTo(rig, party);
        List<CompletableFuture<Void>> closings = new ArrayList<>();
        party.heard().afterEachCall = () -> closings.add(party.network().close());

        Wire second = Wire.linkTo(rig, party);
        rig.until(second::hasEnded);

        assertThat(party.heard().changes).containsExactly("up 0 VOTES", "down 0 VOTES");
        assertThat(closings).hasSize(1);
    }

    @Test
    void aLookupThatEndsAfterClosingLeadsToNoCall() throws IOException {
        ServerSocketChannel listening = rig.listenAs(1);
        CompletableFuture<List<InetAddress>> lookup = new CompletableFuture<>();
        rig.stop(rig.start(rig.config(0), host -> lookup));

        lookup.complete(List.of(Rig.LOOPBACK));
        rig.pass(LinkLimits.LONGEST_RETRY);

        assertThat(listening.accept()).isNull();
    }

    @Test
    void aNetworkThatNeverStartedClosesItsSocketAndCannotStart() throws IOException {
        ServerSocketChannel bound = rig.bind(0);
        TcpNetwork network = new TcpNetwork(rig.loop, bound);

        rig.passUntil(network.close()::isDone);

        assertThat(bound.isOpen()).isFalse();
        assertThatThrownBy(() -> network.start((request, reply) -> {})).isInstanceOf(IllegalStateException.class);
    }
}
