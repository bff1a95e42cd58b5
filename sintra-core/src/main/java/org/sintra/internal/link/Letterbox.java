package org.sintra.internal.link;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.socket.SocketChannel;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import org.sintra.internal.wire.Bytes;

/** Takes the calls to a party's port that are {@link Letters}, and bounds what they can make it hold. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails closes the socket, and that is watched.
final class Letterbox {
    /** The replies that are being written. */
    private static final long MAX_UNREAD_BYTES = 2L * Letters.MAX_REPLY_BYTES;

    private final Sockets sockets;
    private final Letters.Clerk clerk;

    /** The callers whose requests have come, the oldest first, each with the size of its reply. */
    private final Map<SocketChannel, Integer> underWay = new LinkedHashMap<>();

    private int atClerk;

    Letterbox(Sockets sockets, Letters.Clerk clerk) {
        this.sockets = sockets;
        this.clerk = clerk;
    }

    /** Takes over a socket that has no handlers. It stays in the lobby. */
    void take(SocketChannel socket) {
        io.netty.util.concurrent.Future<?> deadline = sockets.after(Letters.TIMEOUT, socket::close);
        socket.closeFuture().addListener(closed -> {
            deadline.cancel(false);
            underWay.remove(socket);
        });
        socket.pipeline().addLast(Letters.reader(Letters.MAX_REQUEST_BYTES, 1, request -> onRequest(socket, request)));
    }

    private void onRequest(SocketChannel socket, Bytes request) {
        if (atClerk == Letters.MAX_UNDER_WAY) {
            socket.close();
            return;
        }
        atClerk++;
        clerk.answer(request, reply -> {
            try {
                sockets.loop().execute(() -> onReply(socket, reply));
            } catch (RejectedExecutionException e) {
                // The node has closed, and so has the socket.
            }
        });
    }

    private void onReply(SocketChannel socket, Optional<Bytes> reply) {
        atClerk--;
        if (reply.isEmpty() || !socket.isActive()) {
            socket.close();
            return;
        }
        underWay.put(socket, reply.get().size());
        while (underWay.values().stream().mapToLong(size -> size).sum() > MAX_UNREAD_BYTES) {
            SocketChannel oldest = underWay.keySet().iterator().next();
            underWay.remove(oldest);
            oldest.close();
        }
        socket.writeAndFlush(Letters.framed(reply.get())).addListener(ChannelFutureListener.CLOSE);
    }
}
