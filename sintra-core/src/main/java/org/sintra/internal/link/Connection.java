package org.sintra.internal.link;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/**
 * An authenticated socket: frames out, frames in, and keep-alives. It calls the listener and its owner only from the
 * loop's own events, never from within one of its methods.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the socket, which ends in channelInactive.
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LogManager.getLogger(Connection.class);

    /** Who hears how the connection ended. */
    interface Owner {
        void onBadFrame(String what);

        void onLost(Connection connection, String why);
    }

    private final SocketChannel socket;
    private final Link link;
    private final FrameWriter writer;
    private final FrameReader reader;
    private final Network.Listener listener;
    private final Owner owner;
    private final Liveness liveness = new Liveness();

    private @Nullable Future<?> ticks;
    private @Nullable Future<?> lastKeepAlive;
    private @Nullable Future<?> lastPong;
    private long sentBytes;
    private boolean hasUnflushed;
    private boolean owesFlush;

    /** Why nothing more is sent or delivered, once that is so. */
    private @Nullable String ended;

    Connection(SocketChannel socket, Link link, SessionKeys keys, Network.Listener listener, Owner owner) {
        this.socket = socket;
        this.link = link;
        this.writer = new FrameWriter(keys.sending());
        this.reader = new FrameReader(keys.receiving());
        this.listener = listener;
        this.owner = owner;
    }

    Link link() {
        return link;
    }

    boolean isWritable() {
        return ended == null && socket.isWritable();
    }

    void send(Packet packet) {
        if (ended != null) {
            return;
        }
        if (socket.isActive() && socket.bytesBeforeWritable() > LinkLimits.MAX_QUEUED_BYTES) {
            drop("too much was queued for it");
        } else {
            write(new Frame(Frame.Type.DATA, packet), socket.voidPromise());
        }
    }

    void flush() {
        if (hasUnflushed) {
            hasUnflushed = false;
            socket.flush();
        }
    }

    /** Closes at once; what is queued is lost. */
    void drop(String why) {
        end(why);
        TlsSockets.closeWithoutFarewell(socket);
    }

    /**
     * Sends what is queued and then the end of the stream. The socket is read until the peer closes it too, since to
     * close with input unread would send a reset that discards our last bytes.
     */
    void drain() {
        end("this party is closing");
        socket.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> socket.shutdownOutput());
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        // A fixed delay, not a fixed rate: ticks that a pause has swallowed must not be made up for.
        ticks = socket.eventLoop()
                .scheduleWithFixedDelay(this::tick, 0, LinkLimits.TICK.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf in = (ByteBuf) message;
        try {
            liveness.onBytes(in.readableBytes());
            while (ended == null && in.isReadable()) {
                Frame frame = reader.read(in);
                if (frame != null) {
                    onFrame(frame);
                }
            }
        } catch (MalformedException e) {
            String what = String.valueOf(e.getMessage());
            drop(what);
            owner.onBadFrame(what);
        } finally {
            in.release();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (owesFlush) {
            owesFlush = false;
            flush();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (isWritable()) {
            // Netty reports this from within a flush, where the listener must not be called.
            socket.eventLoop().execute(() -> {
                if (isWritable()) {
                    listener.writable(link);
                }
            });
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error("The connection for {} failed unexpectedly", link, cause);
        }
        boolean isTlsFailure = cause instanceof DecoderException && ended == null;
        String why = (isTlsFailure ? "TLS failed: " : "") + Failures.phrase(cause);
        drop(why);
        if (isTlsFailure) {
            owner.onBadFrame(why);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end("it closed the connection");
        owner.onLost(this, requireNonNull(ended));
    }

    private void onFrame(Frame frame) throws MalformedException {
        switch (frame.type()) {
            case DATA -> listener.received(link, frame.payload().parts());
            case KEEP_ALIVE -> liveness.onKeepAlive(frame.value());
            case PING -> {
                // An honest peer waits for each pong, so only a flood of pings goes unanswered.
                lastPong = writeUnlessQueued(lastPong, Frame.control(Frame.Type.PONG, frame.value()));
                owesFlush = true;
            }
            case PONG -> {
                Duration roundTrip = liveness.onPong(frame.value(), nowNanos());
                if (link.traffic() == Traffic.VOTES) {
                    listener.roundTrip(link.peer(), roundTrip);
                }
            }
        }
    }

    private void tick() {
        if (liveness.isSilent()) {
            drop("it has fallen silent");
        } else if (liveness.isWedged()) {
            drop("it has stopped reading");
        } else {
            liveness.onTick();
            ping();
            lastKeepAlive =
                    writeUnlessQueued(lastKeepAlive, Frame.control(Frame.Type.KEEP_ALIVE, liveness.receivedBytes()));
            flush();
        }
    }

    private void ping() {
        if (!liveness.awaitsPong()) {
            long token = Entropy.token();
            write(Frame.control(Frame.Type.PING, token), socket.voidPromise());
            liveness.onPingSent(token, nowNanos(), sentBytes);
        }
    }

    /** Keeps the queue to one frame of a kind. Returns the write that is now the last of that kind. */
    private Future<?> writeUnlessQueued(@Nullable Future<?> last, Frame frame) {
        if (last != null && !last.isDone()) {
            return last;
        }
        ChannelPromise written = socket.newPromise();
        write(frame, written);
        return written;
    }

    /** The one copy of the payload goes into memory that the socket can gather from, many frames to a write. */
    private void write(Frame frame, ChannelPromise written) {
        ByteBuf out = socket.alloc().ioBuffer(frame.sizeOnWire());
        writer.write(frame, out);
        sentBytes += frame.sizeOnWire();
        hasUnflushed = true;
        socket.write(out, written);
    }

    private void end(String why) {
        if (ended == null) {
            ended = why;
            requireNonNull(ticks).cancel(false);
        }
    }

    private long nowNanos() {
        return socket.eventLoop().ticker().nanoTime();
    }
}
