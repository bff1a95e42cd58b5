package org.sintra.internal.link;

import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The event loop as the links use it: its clock, its timers, and all the sockets they have open on it. */
@SuppressWarnings("FutureReturnValueIgnored") // The close futures report for all that is started here.
final class Sockets {
    private static final int MIN_READ_BYTES = 2 << 10;

    private final EventLoop loop;
    private final ChannelGroup open;

    Sockets(EventLoop loop) {
        this.loop = loop;
        this.open = new DefaultChannelGroup(loop);
    }

    /** Gives a socket to a peer, dialled or accepted, its options. */
    static void configure(SocketChannel socket) {
        socket.config()
                .setTcpNoDelay(true)
                .setWriteBufferWaterMark(
                        new WriteBufferWaterMark(LinkLimits.LOW_WATER_BYTES, LinkLimits.HIGH_WATER_BYTES))
                .setRecvByteBufAllocator(
                        new AdaptiveRecvByteBufAllocator(MIN_READ_BYTES, MIN_READ_BYTES, LinkLimits.MAX_READ_BYTES)
                                .maxMessagesPerRead(LinkLimits.READS_PER_TURN));
    }

    EventLoop loop() {
        return loop;
    }

    long nowNanos() {
        return loop.ticker().nanoTime();
    }

    Duration since(long nanos) {
        return Duration.ofNanos(nowNanos() - nanos);
    }

    Future<?> after(Duration delay, Runnable task) {
        return loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    ChannelFuture register(Channel socket, ChannelHandler handler) {
        socket.pipeline().addLast(handler);
        open.add(socket);
        return loop.register(socket);
    }

    /** The socket is no longer the links' to close. */
    void forget(Channel socket) {
        open.remove(socket);
    }

    /** Gives the sockets until the timeout to close by themselves, and then closes the rest. */
    void closeAll(Duration timeout, Runnable then) {
        Future<?> deadline = after(timeout, open::close);
        open.newCloseFuture().addListener(closed -> {
            deadline.cancel(false);
            // The JDK lets go of a closed socket, and its port, only at the selector's next turn.
            after(Duration.ofMillis(1), () -> {}).addListener(turned -> then.run());
        });
    }
}
