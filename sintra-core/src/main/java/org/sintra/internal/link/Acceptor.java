package org.sintra.internal.link;

import com.google.common.net.InetAddresses;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.Future;
import java.net.InetAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes calls, keeps them in the {@link Lobby} for their handshake, and hands those that pass to their peer. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes a socket that it cannot register.
final class Acceptor extends ChannelInboundHandlerAdapter {
    private final Sockets sockets;
    private final Supplier<Optional<LinkConfig>> config;
    private final Letterbox letterbox;
    private final IntFunction<Peer> peers;
    private final Supplier<Optional<Guests>> guests;
    private final Channel listening;
    private final Lobby<Channel> lobby = new Lobby<>(Channel::close);

    /** Apart from each peer's own, so that strangers cannot crowd out a warning that is proven. */
    private final Warnings warnings;

    Acceptor(
            Sockets sockets,
            ServerSocketChannel bound,
            Supplier<Optional<LinkConfig>> config,
            Letterbox letterbox,
            IntFunction<Peer> peers,
            Supplier<Optional<Guests>> guests) {
        this.guests = guests;
        this.sockets = sockets;
        this.config = config;
        this.letterbox = letterbox;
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
        Optional<LinkConfig> now = config.get();
        ChannelFutureListener whenClosed = closed -> lobby.leave(socket);
        socket.pipeline().addLast(new Doorman(guests, letterbox, () -> {
            socket.closeFuture().removeListener(whenClosed);
            lobby.leave(socket);
            sockets.forget(socket);
        }));
        sockets.register(
                socket,
                now.<ChannelHandler>map(links -> new HandshakeHandler(
                                sockets,
                                new CalleeHandshake(links, Entropy.nonce()),
                                step -> onStep(links, socket, host, step)))
                        .orElseGet(() -> new Refuser(sockets)));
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

    private void onStep(LinkConfig links, SocketChannel socket, InetAddress host, Handshake.Step step) {
        if (config.get().filter(now -> now.epoch() == links.epoch()).isEmpty()) {
            socket.close();
        } else if (step instanceof Handshake.Introduced hello) {
            lobby.introduce(socket, hello.peer(), hello.stamp());
        } else if (step instanceof Handshake.Linked linked) {
            lobby.leave(socket);
            peers.apply(linked.link().peer()).onCallAccepted(socket, linked);
        } else if (step instanceof Handshake.Refused refused) {
            onRefused(links, host, refused.party(), refused.mismatch());
        }
    }

    private void onRefused(LinkConfig links, InetAddress host, int party, Mismatch mismatch) {
        if (mismatch == Mismatch.EPOCH) {
            return;
        }
        String caller = "a caller from " + InetAddresses.toAddrString(host);
        if (links.isPeer(party)) {
            peers.apply(party).onCallRefused(mismatch);
            caller += " that claims to be " + links.name(party);
        }
        if (!mismatch.isProven()) {
            warnings.warn(mismatch.name(), "Refused " + caller + ": " + mismatch.phrase() + ". " + mismatch.advice());
        }
    }

    /** Hangs up on a peer's call to a party that is no member, and on a caller that says nothing. */
    private static final class Refuser extends ChannelInboundHandlerAdapter {
        private final Sockets sockets;
        private @Nullable Future<?> deadline;

        Refuser(Sockets sockets) {
            this.sockets = sockets;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            deadline = sockets.after(LinkLimits.HANDSHAKE_TIMEOUT, context::close);
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ((ByteBuf) message).release();
            context.close();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }

        @Override
        public void handlerRemoved(ChannelHandlerContext context) {
            if (deadline != null) {
                deadline.cancel(false);
            }
        }
    }
}
