package org.sintra.internal.link;

import com.google.common.net.HostAndPort;
import com.google.common.primitives.Ints;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;

/**
 * Single requests to a party's port, each with one reply on a connection of its own. They are neither authenticated nor
 * encrypted. A request is {@link #MARK}, its length in four bytes, and itself; a reply is its length and itself.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails closes the socket, and that is watched.
public final class Letters {
    /** Neither a greeting nor TLS begins so. */
    static final byte MARK = (byte) 0xe9;

    /** What a stranger can make a party hold for each seat of its lobby. */
    public static final int MAX_REQUEST_BYTES = 64 << 10;

    /** A page of epochs that ends in the largest, and the largest commitments. */
    public static final int MAX_REPLY_BYTES = 16 << 20;

    static final Duration TIMEOUT = LinkLimits.HANDSHAKE_TIMEOUT;

    /** Answers requests. It is called on the event loop and must not block; any thread may give the reply. */
    @FunctionalInterface
    public interface Clerk {
        void answer(Bytes request, Consumer<Optional<Bytes>> reply);
    }

    private Letters() {}

    /** The future has nothing if the call fails in any way, and does not complete if the loop stops first. */
    public static CompletableFuture<Optional<Bytes>> send(EventLoop loop, HostAndPort address, Bytes request) {
        CompletableFuture<Optional<Bytes>> reply = new CompletableFuture<>();
        Resolver.system(address.getHost())
                .thenAcceptAsync(hosts -> send(loop, hosts, address.getPort(), request, reply), loop);
        return reply;
    }

    /** Hands on the first frame, and closes the socket at a bad one. */
    static ChannelHandler reader(int maxBytes, int offset, Consumer<Bytes> taker) {
        return new LengthFieldBasedFrameDecoder(maxBytes, offset, Integer.BYTES, 0, offset + Integer.BYTES, true) {
            private boolean isDone;

            @Override
            protected @Nullable Object decode(ChannelHandlerContext context, ByteBuf in) throws Exception {
                if (isDone) {
                    in.skipBytes(in.readableBytes());
                } else if (super.decode(context, in) instanceof ByteBuf frame) {
                    isDone = true;
                    Bytes bytes = Bytes.wrap(ByteBufUtil.getBytes(frame));
                    frame.release();
                    taker.accept(bytes);
                }
                return null;
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                context.close();
            }
        };
    }

    static ByteBuf framed(Bytes content) {
        return Unpooled.wrappedBuffer(Ints.toByteArray(content.size()), content.unwrap());
    }

    /** Tries the host's addresses in turn, until one takes the call. */
    private static void send(
            EventLoop loop,
            List<InetAddress> hosts,
            int port,
            Bytes request,
            CompletableFuture<Optional<Bytes>> reply) {
        if (hosts.isEmpty()) {
            reply.complete(Optional.empty());
            return;
        }
        SocketChannel socket;
        try {
            socket = new NioSocketChannel();
        } catch (ChannelException outOfDescriptors) {
            reply.complete(Optional.empty());
            return;
        }
        socket.config().setConnectTimeoutMillis((int) LinkLimits.CONNECT_TIMEOUT.toMillis());
        socket.pipeline().addLast(reader(MAX_REPLY_BYTES, 0, answer -> {
            reply.complete(Optional.of(answer));
            socket.close();
        }));
        loop.register(socket);
        socket.connect(new InetSocketAddress(hosts.get(0), port)).addListener(connected -> {
            if (!connected.isSuccess()) {
                socket.close();
                send(loop, hosts.subList(1, hosts.size()), port, request, reply);
                return;
            }
            io.netty.util.concurrent.Future<?> deadline =
                    loop.schedule(() -> socket.close(), TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
            socket.closeFuture().addListener(closed -> {
                deadline.cancel(false);
                reply.complete(Optional.empty());
            });
            socket.writeAndFlush(Unpooled.wrappedBuffer(Unpooled.wrappedBuffer(new byte[] {MARK}), framed(request)));
        });
    }
}
