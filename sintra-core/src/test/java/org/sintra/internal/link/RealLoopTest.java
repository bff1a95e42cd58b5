package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

/** The links as a node runs them: a thread for each party, the real clock and the JDK's resolver. */
final class RealLoopTest {
    private static final int PARTIES = 4;
    private static final int LINKS = 2 * (PARTIES - 1);

    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(PARTIES, NioIoHandler.newFactory());

    @AfterEach
    void stopLoops() {
        loops.shutdownGracefully(0, 10, TimeUnit.SECONDS).syncUninterruptibly();
    }

    @Test
    void partiesExchangePacketsOnEveryLinkAndFreeTheirPortsOnClosing() throws Exception {
        Random random = new Random(1);
        List<Bytes> packets = new ArrayList<>();
        for (int size : new int[] {0, 1, Limits.MAX_PACKET_BYTES, 100, 70_000}) {
            byte[] packet = new byte[size];
            random.nextBytes(packet);
            packets.add(Bytes.wrap(packet));
        }
        List<ServerSocketChannel> bound = new ArrayList<>();
        List<HostAndPort> addresses = new ArrayList<>();
        for (int i = 0; i < PARTIES; i++) {
            bound.add(TcpNetwork.bind(HostAndPort.fromParts("localhost", 0)));
            addresses.add(
                    HostAndPort.fromParts("localhost", bound.get(i).socket().getLocalPort()));
        }
        List<Party> parties = new ArrayList<>();
        for (int i = 0; i < PARTIES; i++) {
            parties.add(new Party(loops.next(), bound.get(i), Configs.of(i, addresses), packets));
            parties.get(i).loop.submit(parties.get(i)::start).sync();
        }

        for (Party party : parties) {
            party.hasAll.get();
        }
        for (int i = 0; i < PARTIES; i++) {
            Party party = parties.get(i);
            CompletableFuture.completedFuture(party.network)
                    .thenComposeAsync(TcpNetwork::close, party.loop)
                    .get();
            TcpNetwork.bind(addresses.get(i)).close();
            assertThat(party.heard.breaches).isEmpty();
            assertThat(party.greeted)
                    .hasSize(LINKS)
                    .allSatisfy(link -> assertThat(party.heard.packets(link)).isEqualTo(packets));
        }
    }

    /** Sends the packets on each link that comes up. */
    private static final class Party {
        final Recorder heard = new Recorder();
        final Set<Link> greeted = new HashSet<>();
        final CompletableFuture<Void> hasAll = new CompletableFuture<>();
        final EventLoop loop;
        final TcpNetwork network;
        final List<Bytes> packets;

        private final LinkConfig config;

        Party(EventLoop loop, ServerSocketChannel bound, LinkConfig config, List<Bytes> packets) {
            this.loop = loop;
            this.network = new TcpNetwork(loop, bound);
            this.config = config;
            this.packets = packets;
        }

        void start() {
            heard.afterEachCall = this::react;
            network.start((request, reply) -> {});
            network.link(config, heard);
        }

        private void react() {
            for (Link link : heard.up) {
                if (greeted.add(link)) {
                    packets.forEach(packet -> network.send(link, new Packet(packet)));
                    network.flush();
                }
            }
            if (greeted.stream()
                            .filter(link -> heard.packets(link).size() == packets.size())
                            .count()
                    == LINKS) {
                hasAll.complete(null);
            }
        }
    }
}
