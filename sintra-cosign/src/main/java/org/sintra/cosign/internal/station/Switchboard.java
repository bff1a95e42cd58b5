package org.sintra.cosign.internal.station;

import com.google.common.net.HostAndPort;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.cosign.internal.tree.Line;
import org.sintra.internal.link.Lobby;
import org.sintra.internal.link.Resolver;

/** Makes and takes one witness's connections. It is used on its event loop alone. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails closes the socket, and that is watched.
final class Switchboard {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);

    /** For a caller to make an offer that is accepted. */
    private static final Duration OFFER_TIMEOUT = Duration.ofSeconds(8);

    /** For a call as a whole, so that one whose root has vanished lets go of its statement. */
    private static final Duration CALL_TIMEOUT = Duration.ofMinutes(10);

    private final EventLoop loop;
    private final Members roster;
    private final Consumer<Runnable> guard;
    private final ChannelGroup open;
    private final Lobby<Channel> lobby = new Lobby<>(Channel::close);

    Switchboard(EventLoop loop, Members roster, Consumer<Runnable> guard) {
        this.loop = loop;
        this.roster = roster;
        this.guard = guard;
        this.open = new DefaultChannelGroup(loop, true);
    }

    void listen(ServerSocketChannel bound, Function<Line, Line.Listener> taker) {
        Channel listening = new NioServerSocketChannel(bound);
        listening.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object socket) {
                accept((SocketChannel) socket, taker);
            }

            /** Most likely it is out of file descriptors. */
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                listening.config().setAutoRead(false);
                loop.schedule(() -> listening.config().setAutoRead(true), 1, TimeUnit.SECONDS);
            }
        });
        open.add(listening);
        loop.register(listening);
    }

    Line dial(int witness, Line.Listener listener) {
        SocketLine line = new SocketLine(loop, roster.size(), guard);
        line.listen(listener);
        HostAndPort address = roster.list().get(witness).address();
        Resolver.system(address.getHost()).thenAcceptAsync(hosts -> connect(line, hosts, address.getPort()), loop);
        return line;
    }

    void close() {
        open.close();
    }

    private void accept(SocketChannel socket, Function<Line, Line.Listener> taker) {
        SocketLine line = new SocketLine(loop, roster.size(), guard);
        line.listen(taker.apply(line));
        line.attach(socket);
        open.add(socket);
        loop.register(socket);
        lobby.enter(socket, socket.remoteAddress().getAddress());
        List<Future<?>> deadlines = List.of(
                loop.schedule(
                        () -> {
                            if (!line.hasSpoken()) {
                                socket.close();
                            }
                        },
                        OFFER_TIMEOUT.toMillis(),
                        TimeUnit.MILLISECONDS),
                loop.schedule(() -> socket.close(), CALL_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS));
        socket.closeFuture().addListener(closed -> {
            lobby.leave(socket);
            deadlines.forEach(deadline -> deadline.cancel(false));
        });
    }

    /** Tries the host's addresses in turn. */
    private void connect(SocketLine line, List<InetAddress> hosts, int port) {
        if (hosts.isEmpty() || !line.isWanted()) {
            line.onGone();
            return;
        }
        SocketChannel socket;
        try {
            socket = new NioSocketChannel();
        } catch (ChannelException outOfDescriptors) {
            line.onGone();
            return;
        }
        socket.config().setConnectTimeoutMillis((int) CONNECT_TIMEOUT.toMillis());
        loop.register(socket);
        open.add(socket);
        socket.connect(new InetSocketAddress(hosts.get(0), port)).addListener(connected -> {
            if (connected.isSuccess()) {
                line.attach(socket);
            } else {
                socket.close();
                connect(line, hosts.subList(1, hosts.size()), port);
            }
        });
    }
}
