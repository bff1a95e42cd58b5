package org.sintra.internal.link;

import com.google.common.net.InetAddresses;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Takes calls, keeps them in the {@link Lobby} for their handshake, and hands those that pass to their peer. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes a socket that it cannot register.
final class Acceptor extends ChannelInboundHandlerAdapter {
    private final Sockets sockets;
    private final LinkConfig config;
    private final IntFunction<Peer> peers;
    private final Supplier<Optional<Guests>> guests;
    private final Channel listening;
    private final Lobby<Channel> lobby = new Lobby<>(Channel::close);

    /** Apart from each peer's own, so that strangers cannot crowd out a warning that is proven. */
    private final Warnings warnings;

    Acceptor(
            Sockets sockets,
            ServerSocketChannel bound,
            LinkConfig config,
            IntFunction<Peer> peers,
            Supplier<Optional<Guests>> guests) {
        this.guests = guests;
        this.sockets = sockets;
        this.config = config;
        this.peers = peers;
        this.listening = new NioServerSocketChannel(bound);
        this.warnings = new Warnings(sockets::nowNanos);
    }

    void start() {
        listening
                .config()
                .setRecvByteBufAllocator(
                        new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(LinkLimits.ACCEPTS_PER_TURN));
        sockets.register(listening, this);
    }

    void stop() {
        listening.close();
        lobby.evictAll();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        SocketChannel socket = (SocketChannel) message;
        InetAddress host = socket.remoteAddress().getAddress();
        Handshake handshake = new CalleeHandshake(config, Entropy.nonce());
        ChannelFutureListener whenClosed = closed -> lobby.leave(socket);
        socket.pipeline().addLast(new Doorman(guests, () -> {
            socket.closeFuture().removeListener(whenClosed);
            lobby.leave(socket);
            sockets.forget(socket);
        }));
        sockets.register(socket, new HandshakeHandler(sockets, handshake, step -> onStep(socket, host, step)));
        lobby.enter(socket, host);
        socket.closeFuture().addListener(whenClosed);
        try {
            Sockets.configure(socket);
        } catch (ChannelException e) { // Some systems refuse options on a socket that has been reset.
            socket.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        warnings.warn("accept", "Cannot accept calls: " + Failures.phrase(cause) + ". Check the limit on open files.");
        listening.config().setAutoRead(false);
        sockets.after(LinkLimits.ACCEPT_PAUSE, () -> listening.config().setAutoRead(listening.isOpen()));
    }

    private void onStep(SocketChannel socket, InetAddress host, Handshake.Step step) {
        if (step instanceof Handshake.Introduced hello) {
            lobby.introduce(socket, hello.peer(), hello.stamp());
        } else if (step instanceof Handshake.Linked linked) {
            lobby.leave(socket);
            peers.apply(linked.link().peer()).onCallAccepted(socket, linked);
        } else if (step instanceof Handshake.Refused refused) {
            onRefused(host, refused.party(), refused.mismatch());
        }
    }

    private void onRefused(InetAddress host, int party, Mismatch mismatch) {
        String caller = "a caller from " + InetAddresses.toAddrString(host);
        if (config.isPeer(party)) {
            peers.apply(party).onCallRefused(mismatch);
            caller += " that claims to be " + config.name(party);
        }
        if (!mismatch.isProven()) {
            warnings.warn(mismatch.name(), "Refused " + caller + ": " + mismatch.phrase() + ". " + mismatch.advice());
        }
    }
}
