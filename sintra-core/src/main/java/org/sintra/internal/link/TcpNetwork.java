package org.sintra.internal.link;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.logging.log4j.LogManager;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;

/**
 * The links of one party over TCP: two connections to each peer, under keys derived from the pair's key of the epoch.
 * They are authenticated, and encrypted if the group asks for it. Every method but {@link #bind} and the constructor is called on the event
 * loop, which must be one for NIO, and the listener is called there too.
 */
public final class TcpNetwork implements Network {
    private final Sockets sockets;
    private final ServerSocketChannel bound;
    private Optional<LinkConfig> config = Optional.empty();
    private final Resolver resolver;
    private final Map<Integer, Peer> peers = new LinkedHashMap<>();
    private volatile @Nullable Guests guests;
    private @Nullable Acceptor acceptor;
    private @Nullable CompletableFuture<Void> closed;

    /**
     * Opens a socket to take calls on; port 0 asks for a free one. It blocks while a host name is resolved.
     *
     * @throws IOException with one line that names the address and the cause
     */
    public static ServerSocketChannel bind(HostAndPort listen) throws IOException {
        return ListeningSocket.bind(listen);
    }

    /** Takes over the socket: {@link #close} closes it, whether or not the network was started. */
    public TcpNetwork(EventLoop loop, ServerSocketChannel bound) {
        this(loop, bound, Resolver::system);
    }

    TcpNetwork(EventLoop loop, ServerSocketChannel bound, Resolver resolver) {
        this.sockets = new Sockets(loop);
        this.bound = bound;

        this.resolver = resolver;
    }

    /** Starts to take calls. It has no peers until it is {@linkplain #link linked}. */
    public void start(Letters.Clerk clerk) {
        checkOnLoop();
        checkState(acceptor == null && closed == null, "the network was started or closed before");
        acceptor = new Acceptor(
                sockets,
                bound,
                () -> config,
                new Letterbox(sockets, clerk),
                index -> requireNonNull(peers.get(index)),
                () -> Optional.ofNullable(guests));
        acceptor.start();
    }

    /** Drops any links that it has, and calls these peers. */
    public void link(LinkConfig links, Network.Listener listener) {
        unlink();
        if (closed == null) {
            config = Optional.of(links);
            IntStream.range(0, links.parties().size())
                    .filter(links::isPeer)
                    .forEach(index -> peers.put(index, new Peer(sockets, resolver, links, index, listener)));
            peers.values().forEach(Peer::start);
        }
    }

    /** Stops all calls of the listener at once, and lets the peers take what is queued. */
    public void unlink() {
        checkOnLoop();
        config = Optional.empty();
        peers.values().forEach(Peer::close);
        peers.clear();
    }

    @Override
    public boolean isWritable(Link link) {
        Connection connection = connection(link);
        return connection != null && connection.isWritable();
    }

    @Override
    public void send(Link link, Packet packet) {
        Connection connection = connection(link);
        if (connection != null) {
            connection.send(packet);
        }
    }

    @Override
    public void flush() {
        peers.values().forEach(Peer::flush);
    }

    /** From now on, calls that speak TLS go there. Any thread may call this. */
    public void welcome(Guests taker) {
        guests = taker;
    }

    /** Why a link to this peer is down, as one printable phrase; empty if both are up or nothing is known yet. */
    public Optional<String> problem(int peer) {
        checkOnLoop();
        return Optional.ofNullable(peers.get(peer)).flatMap(Peer::problem);
    }

    /**
     * Stops all calls of the listener at once, and gives peers up to three seconds to take what is queued. The future
     * completes when every socket is closed; the loop must run until then.
     */
    public CompletableFuture<Void> close() {
        checkOnLoop();
        if (closed == null) {
            CompletableFuture<Void> done = new CompletableFuture<>();
            closed = done;
            stopListening();
            unlink();
            sockets.closeAll(LinkLimits.CLOSE_TIMEOUT, () -> done.complete(null));
        }
        return closed;
    }

    private void stopListening() {
        if (acceptor != null) {
            acceptor.stop();
            return;
        }
        try {
            bound.close();
        } catch (IOException e) {
            LogManager.getLogger(TcpNetwork.class).warn("Cannot close the listening socket: {}", Failures.phrase(e));
        }
    }

    private @Nullable Connection connection(Link link) {
        Peer peer = peers.get(link.peer());
        return peer == null ? null : peer.connection(link.traffic());
    }

    private void checkOnLoop() {
        checkState(sockets.loop().inEventLoop(), "not called on the event loop");
    }
}
