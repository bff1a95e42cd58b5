package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import java.util.Optional;
import java.util.function.Supplier;

/** Looks at the first byte of a call, and leads one that speaks TLS away to the node's {@link Guests}, and a letter to its {@link Letterbox}. */
@SuppressWarnings("FutureReturnValueIgnored") // A socket that cannot be moved is closed.
final class Doorman extends ChannelInboundHandlerAdapter {
    /** The type of a TLS handshake record. A peer's greeting starts with a letter. */
    private static final byte TLS_HANDSHAKE = 22;

    private final Supplier<Optional<Guests>> guests;
    private final Letterbox letterbox;
    private final Runnable whenLedAway;

    Doorman(Supplier<Optional<Guests>> guests, Letterbox letterbox, Runnable whenLedAway) {
        this.letterbox = letterbox;
        this.guests = guests;
        this.whenLedAway = whenLedAway;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        SocketChannel socket = (SocketChannel) context.channel();
        if (bytes.isReadable() && bytes.getByte(bytes.readerIndex()) == Letters.MARK) {
            removeHandlers(socket);
            letterbox.take(socket);
            socket.pipeline().fireChannelRead(bytes);
            return;
        }
        boolean isTls = bytes.isReadable() && bytes.getByte(bytes.readerIndex()) == TLS_HANDSHAKE;
        Optional<Guests> taker = isTls ? guests.get() : Optional.empty();
        if (taker.isEmpty()) {
            context.fireChannelRead(bytes);
            context.pipeline().remove(this);
            return;
        }
        socket.config().setAutoRead(false);
        removeHandlers(socket);
        whenLedAway.run();
        socket.deregister().addListener(done -> {
            if (done.isSuccess() && socket.isActive()) {
                taker.get().accept(socket, bytes);
            } else {
                bytes.release();
                socket.close();
            }
        });
    }

    private static void removeHandlers(SocketChannel socket) {
        while (socket.pipeline().last() != null) {
            socket.pipeline().removeLast();
        }
    }
}
