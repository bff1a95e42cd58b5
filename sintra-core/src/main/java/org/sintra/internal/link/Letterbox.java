package org.sintra.internal.link;

import static java.util.Objects.requireNonNull;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.socket.SocketChannel;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import org.sintra.internal.wire.Bytes;

/**
 * Takes the calls to a party's port that are {@link Letters}, and bounds what they can make it hold. The clerk gets one request at a
 * time, from each host in turn, so a stranger delays a peer by one request.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails closes the socket, and that is watched.
final class Letterbox {
    /** The replies that are being written. */
    private static final long MAX_UNREAD_BYTES = 2L * Letters.MAX_REPLY_BYTES;

    private final Sockets sockets;
    private final Letters.Clerk clerk;

    /** The callers whose requests have come, the oldest first, each with the size of its reply. */
    private final Map<SocketChannel, Integer> underWay = new LinkedHashMap<>();

    /** The host whose turn is next comes first. The lobby limits how many there are. */
    private final Map<InetAddress, Map<SocketChannel, Bytes>> waiting = new LinkedHashMap<>();

    private boolean isClerkBusy;

    Letterbox(Sockets sockets, Letters.Clerk clerk) {
        this.sockets = sockets;
        this.clerk = clerk;
    }

    /** Takes over a socket that has no handlers. It stays in the lobby. */
    void take(SocketChannel socket) {
        io.netty.util.concurrent.Future<?> deadline = sockets.after(Letters.TIMEOUT, socket::close);
        InetAddress host = socket.remoteAddress().getAddress();
        socket.closeFuture().addListener(closed -> {
            deadline.cancel(false);
            underWay.remove(socket);
            waiting.computeIfPresent(host, (unused, requests) -> {
                requests.remove(socket);
                return requests.isEmpty() ? null : requests;
            });
        });
        socket.pipeline().addLast(Letters.reader(Letters.MAX_REQUEST_BYTES, 1, request -> {
            waiting.computeIfAbsent(host, unused -> new LinkedHashMap<>()).put(socket, request);
            serveNext();
        }));
    }

    private void serveNext() {
        if (isClerkBusy || waiting.isEmpty()) {
            return;
        }
        isClerkBusy = true;
        InetAddress host = waiting.keySet().iterator().next();
        Map<SocketChannel, Bytes> requests = requireNonNull(waiting.remove(host));
        SocketChannel socket = requests.keySet().iterator().next();
        Bytes request = requireNonNull(requests.remove(socket));
        if (!requests.isEmpty()) {
            waiting.put(host, requests);
        }
        clerk.answer(request, reply -> {
            try {
                sockets.loop().execute(() -> onReply(socket, reply));
            } catch (RejectedExecutionException e) {
                // The node has closed, and so has the socket.
            }
        });
    }

    private void onReply(SocketChannel socket, Optional<Bytes> reply) {
        isClerkBusy = false;
        serveNext();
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
