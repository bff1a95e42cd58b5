package org.sintra.internal.link;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.sintra.CapturedLog;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Traffic;

/**
 * Two parties on real loopback sockets, on an event loop that the test turns and whose clock moves only when the test
 * says so. After each test it checks that no listener saw the contract broken.
 */
final class Rig implements BeforeEachCallback, AfterEachCallback {
    static final String HOST = "127.0.0.1";
    static final InetAddress LOOPBACK = InetAddresses.forString(HOST);

    private static final Duration STEP = Duration.ofMillis(25);

    /** A running party. */
    record Party(TcpNetwork network, Recorder heard, int peer) {
        Link link(Traffic traffic) {
            return new Link(peer, traffic);
        }

        boolean isUp(Traffic traffic) {
            return heard.up.contains(link(traffic));
        }

        List<Bytes> packets(Traffic traffic) {
            return heard.packets(link(traffic));
        }

        void send(Traffic traffic, Bytes packet) {
            heard.forbidden = true;
            network.send(link(traffic), new Packet(packet));
            network.flush();
            heard.forbidden = false;
        }

        String problem() {
            return network.problem(peer).orElse("");
        }
    }

    /** What the links logged at INFO and above. */
    final List<String> log = new ArrayList<>();

    final MockTicker ticker = Ticker.newMockTicker();
    final ManualIoEventLoop loop =
            new ManualIoEventLoop(null, Thread.currentThread(), NioIoHandler.newFactory(), ticker);

    private final List<HostAndPort> addresses = new ArrayList<>();
    private final Map<Integer, Closeable> reservations = new HashMap<>();
    private final List<Party> parties = new ArrayList<>();
    private final List<Closeable> resources = new ArrayList<>();
    private CapturedLog capture;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        capture = new CapturedLog(TcpNetwork.class, log::add);
        for (int party = 0; party < 2; party++) {
            addresses.add(HostAndPort.fromParts(HOST, reserve(party, 0)));
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        for (Closeable resource : resources) {
            resource.close();
        }
        parties.forEach(party -> finish(party.network().close()));
        passUntil(loop.shutdownGracefully(0, 0, TimeUnit.SECONDS)::isDone);
        capture.close();
        parties.forEach(party -> assertThat(party.heard().breaches).isEmpty());
    }

    LinkConfig config(int party) {
        return Configs.of(party, addresses);
    }

    HostAndPort address(int party) {
        return addresses.get(party);
    }

    ServerSocketChannel bind(int party) throws IOException {
        reservations.get(party).close();
        return TcpNetwork.bind(address(party));
    }

    Party start(int party) throws IOException {
        return start(config(party));
    }

    Party start(LinkConfig config) throws IOException {
        return start(config, Resolver::system);
    }

    Party start(LinkConfig config, Resolver resolver) throws IOException {
        Party party = new Party(new TcpNetwork(loop, bind(config.self()), resolver), new Recorder(), 1 - config.self());
        parties.add(party);
        party.heard().forbidden = true;
        party.network().start((request, reply) -> reply.accept(Optional.of(request)));
        party.network().link(config, party.heard());
        party.heard().forbidden = false;
        return party;
    }

    void stop(Party party) throws IOException {
        party.heard().forbidden = true;
        finish(party.network().close());
        int self = 1 - party.peer();
        reserve(self, address(self).getPort());
    }

    /** A bare socket to a party. */
    Wire call(int party) throws IOException {
        return new Wire(
                this,
                closeLater(SocketChannel.open(
                        new InetSocketAddress(LOOPBACK, address(party).getPort()))));
    }

    /** A bare listening socket in a party's place. */
    ServerSocketChannel listenAs(int party) throws IOException {
        ServerSocketChannel socket = closeLater(bind(party));
        socket.configureBlocking(false);
        return socket;
    }

    Wire accept(ServerSocketChannel listening) throws IOException {
        SocketChannel socket = listening.accept();
        for (; socket == null; socket = listening.accept()) {
            turn();
        }
        return new Wire(this, closeLater(socket));
    }

    /** Turns the loop, with the clock standing still, until the condition holds. */
    void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            turn();
        }
    }

    void untilLinked(Party... linked) {
        until(() -> Stream.of(linked).allMatch(party -> party.heard().up.size() == 2));
    }

    /** The same, while time passes. */
    void passUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            pass(STEP);
        }
    }

    void pass(Duration time) {
        for (long left = time.toNanos(); left > 0; left -= STEP.toNanos()) {
            settle();
            ticker.advance(Math.min(left, STEP.toNanos()), TimeUnit.NANOSECONDS);
        }
        settle();
    }

    /** Does all that is ready to be done. */
    void settle() {
        do {
            checkNotTimedOut();
        } while (loop.runNow() > 0);
    }

    void turn() {
        checkNotTimedOut();
        loop.run(TimeUnit.MILLISECONDS.toNanos(1));
    }

    private static void checkNotTimedOut() {
        checkState(!Thread.interrupted(), "the test timed out");
    }

    private void finish(CompletableFuture<Void> closing) {
        passUntil(closing::isDone);
    }

    /** Holds a port without listening, so that calls to a party that is down are refused and reach nobody else. */
    @CanIgnoreReturnValue
    private int reserve(int party, int port) throws IOException {
        SocketChannel holder = closeLater(SocketChannel.open());
        holder.setOption(StandardSocketOptions.SO_REUSEADDR, port != 0).bind(new InetSocketAddress(LOOPBACK, port));
        reservations.put(party, holder);
        return holder.socket().getLocalPort();
    }

    private <T extends Closeable> T closeLater(T resource) {
        resources.add(resource);
        return resource;
    }
}
