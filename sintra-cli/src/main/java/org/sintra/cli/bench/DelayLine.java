package org.sintra.cli.bench;

import com.google.common.net.InetAddresses;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** Forwards TCP connections on loopback, and holds all bytes back for the same time in each direction. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails ends in a closed socket, which closes the other.
public final class DelayLine implements AutoCloseable {
    /** In each direction of a connection. It stands for the window of TCP. */
    private static final int MAX_HELD_BYTES = 16 << 20;

    private static final InetAddress LOOPBACK = InetAddresses.forString("127.0.0.1");

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("sintra-delay", true), NioIoHandler.newFactory());

    private volatile Duration delay = Duration.ZERO;

    public void setDelay(Duration each) {
        delay = each;
    }

    /** The ports that lead to these after the delay. */
    public List<Integer> inFrontOf(List<Integer> ports) {
        return ports.stream().map(this::inFrontOf).toList();
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private int inFrontOf(int port) {
        Channel listener = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel caller) {
                        join(caller, port);
                    }
                })
                .bind(LOOPBACK, 0)
                .syncUninterruptibly()
                .channel();
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    private void join(Channel caller, int port) {
        ChannelFuture call = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new Forwarder(caller))
                .connect(LOOPBACK, port);
        call.addListener(done -> {
            if (done.isSuccess()) {
                caller.pipeline().addLast(new Forwarder(call.channel()));
                caller.config().setAutoRead(true);
            } else {
                caller.close();
            }
        });
    }

    private final class Forwarder extends ChannelInboundHandlerAdapter {
        private final Channel other;
        private final Queue<Runnable> held = new ArrayDeque<>();
        private long heldBytes;
        private long lastDueNanos = System.nanoTime();

        Forwarder(Channel other) {
            this.other = other;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            // What a buffer takes up, not what it holds, so that small packets are bounded too.
            int size = ((ByteBuf) message).capacity();
            hold(context, size);
            later(() -> other.writeAndFlush(message).addListener(written -> hold(context, -size)));
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            later(other::close);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }

        private void hold(ChannelHandlerContext context, int bytes) {
            heldBytes += bytes;
            context.channel().config().setAutoRead(heldBytes < MAX_HELD_BYTES);
        }

        /** Nothing overtakes what is held, even when the delay has just been shortened. */
        private void later(Runnable action) {
            long now = System.nanoTime();
            lastDueNanos = now + Math.max(delay.toNanos(), lastDueNanos - now);
            held.add(action);
            if (!loop.isShuttingDown()) {
                loop.schedule(() -> held.remove().run(), lastDueNanos - now, TimeUnit.NANOSECONDS);
            }
        }
    }
}
