package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.MalformedException;

/** Runs a handshake on a socket, against a deadline. Bytes behind the handshake go to the handler that replaces it. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the socket, and its owner watches for that.
final class HandshakeHandler extends ByteToMessageDecoder {
    private static final Logger LOG = LogManager.getLogger(HandshakeHandler.class);

    /** How a handshake can end without a verdict. */
    enum Failure {
        HUNG_UP,
        TIMED_OUT,
        MALFORMED
    }

    private final Sockets sockets;
    private final Handshake handshake;
    private final Consumer<Handshake.Step> onStep;
    private @Nullable Future<?> deadline;
    private Failure failure = Failure.HUNG_UP;
    private boolean refused;

    HandshakeHandler(Sockets sockets, Handshake handshake, Consumer<Handshake.Step> onStep) {
        this.sockets = sockets;
        this.handshake = handshake;
        this.onStep = onStep;
    }

    /** Why the socket closed, if no step has settled the handshake. */
    Failure failure() {
        return failure;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        deadline = sockets.after(LinkLimits.HANDSHAKE_TIMEOUT, () -> fail(context, Failure.TIMED_OUT));
        if (handshake instanceof CallerHandshake caller) {
            context.writeAndFlush(Unpooled.wrappedBuffer(caller.hello().unwrap()));
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (!context.channel().isActive()) {
            in.skipBytes(in.readableBytes());
        } else if (!refused) {
            try {
                handshake.read(in).ifPresent(step -> take(context, step));
            } catch (MalformedException e) {
                fail(context, Failure.MALFORMED);
            }
        } else if (in.readableBytes() > LinkLimits.BYTES_AFTER_REFUSAL) {
            context.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException)) {
            LOG.error("A handshake failed unexpectedly", cause);
        }
        context.close();
    }

    @Override
    protected void handlerRemoved0(ChannelHandlerContext context) {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    private void take(ChannelHandlerContext context, Handshake.Step step) {
        Future<?> answered =
                context.writeAndFlush(Unpooled.wrappedBuffer(step.answer().unwrap()));
        if (step instanceof Handshake.Refused) {
            refused = true;
            // To close with input unread would send a reset, which may wipe out the answer.
            answered.addListener(written -> ((SocketChannel) context.channel()).shutdownOutput());
        }
        onStep.accept(step);
    }

    private void fail(ChannelHandlerContext context, Failure why) {
        failure = why;
        context.close();
    }
}
