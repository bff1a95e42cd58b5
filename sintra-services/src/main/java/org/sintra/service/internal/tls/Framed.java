package org.sintra.service.internal.tls;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.handler.ssl.SslHandshakeTimeoutException;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLSession;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.link.Failures;
import org.sintra.internal.link.TlsSockets;
import org.sintra.internal.tls.Tls;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Refusal;

/** The end of a pipeline that carries frames over TLS, each after its length in four bytes. An empty one keeps it alive. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the socket, which ends in channelInactive.
abstract class Framed extends SimpleChannelInboundHandler<ByteBuf> {
    static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(10);

    private static final int KEEP_ALIVE_SECONDS = 2;
    private static final int SILENCE_SECONDS = 10;
    private static final WriteBufferWaterMark WATER_MARKS = new WriteBufferWaterMark(128 << 10, 256 << 10);
    private static final Logger LOG = LogManager.getLogger(Framed.class);

    final SocketChannel socket;
    private @Nullable String endReason;

    Framed(SocketChannel socket) {
        this.socket = socket;
    }

    final void install(SslHandler tls) {
        tls.setHandshakeTimeoutMillis(HANDSHAKE_TIMEOUT.toMillis());
        socket.config().setTcpNoDelay(true).setWriteBufferWaterMark(WATER_MARKS);
        socket.pipeline()
                .addLast(new IdleStateHandler(SILENCE_SECONDS, 0, 0))
                .addLast(tls)
                .addLast(new IdleStateHandler(0, KEEP_ALIVE_SECONDS, 0))
                .addLast(new FrameDecoder())
                .addLast(this);
    }

    /** Whether it takes the frame of this length that has begun to arrive. */
    abstract boolean accepts(long frameBytes);

    abstract void onSecured(SSLSession session);

    abstract void onFrame(Bytes frame) throws MalformedException;

    abstract void onEnd(String why);

    /** Any thread may call this. */
    final ChannelFuture write(Encoder frame) {
        byte[] bytes = frame.toBytes().unwrap();
        return socket.writeAndFlush(Unpooled.wrappedBuffer(Ints.toByteArray(bytes.length), bytes));
    }

    /** The first reason stands. */
    final void drop(String why) {
        endReason = endReason == null ? why : endReason;
        if (socket.isWritable()) {
            socket.close();
        } else {
            TlsSockets.closeWithoutFarewell(socket);
        }
    }

    @Override
    protected final void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
        try {
            if (frame.isReadable() && endReason == null) {
                onFrame(Bytes.wrap(ByteBufUtil.getBytes(frame)));
            }
        } catch (MalformedException e) {
            drop("it sent a malformed frame: " + e.getMessage());
        }
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent handshake) {
            if (handshake.isSuccess()) {
                onSecured(context.pipeline().get(SslHandler.class).engine().getSession());
            } else {
                drop(explain(handshake.cause()));
            }
        } else if (event instanceof IdleStateEvent idle) {
            if (idle.state() == IdleState.WRITER_IDLE && socket.isWritable()) {
                write(new Encoder(0));
            } else if (idle.state() == IdleState.READER_IDLE && socket.config().isAutoRead()) {
                drop("it has fallen silent");
            }
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error("A connection to a service failed unexpectedly", cause);
        }
        drop(explain(cause));
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        onEnd(endReason == null ? "it closed the connection" : endReason);
    }

    private final class FrameDecoder extends LengthFieldBasedFrameDecoder {
        FrameDecoder() {
            super(Integer.MAX_VALUE, 0, Integer.BYTES, 0, Integer.BYTES);
        }

        @Override
        protected long getUnadjustedFrameLength(ByteBuf in, int offset, int size, ByteOrder order) {
            long length = super.getUnadjustedFrameLength(in, offset, size, order);
            if (!accepts(length)) {
                throw new DecoderException("it sent a frame of " + length + " bytes");
            }
            return length;
        }
    }

    private static String explain(Throwable failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        if (causes.stream().anyMatch(Tls.UnknownKeyException.class::isInstance)) {
            return "it has another key than this party's in public.keys";
        }
        // The JDK tells a received alert by its text alone.
        if (causes.stream()
                .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("alert: certificate_unknown"))) {
            return Refusal.NOT_ADMITTED.phrase();
        }
        if (failure instanceof SslHandshakeTimeoutException) {
            return "it does not answer";
        }
        return failure instanceof ClosedChannelException
                ? "it hung up; it may run no service"
                : Failures.phrase(Throwables.getRootCause(failure));
    }
}
