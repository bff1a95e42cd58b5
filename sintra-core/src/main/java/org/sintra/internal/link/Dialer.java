package org.sintra.internal.link;

import com.google.common.net.HostAndPort;
import io.netty.channel.ChannelException;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.Future;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.text.Printable;

/** Calls one peer until it links, and again whenever that connection ends. Each attempt resolves the host anew. */
@SuppressWarnings("FutureReturnValueIgnored") // Every path ends in a listener, which starts the next call.
final class Dialer {
    private final Sockets sockets;
    private final Resolver resolver;
    private final LinkConfig config;
    private final int peer;
    private final HostAndPort address;
    private final Diagnosis diagnosis;
    private final BiConsumer<SocketChannel, Handshake.Linked> onLinked;
    private final Backoff backoff = new Backoff(new SplittableRandom());

    private @Nullable Future<?> retry;
    private @Nullable SocketChannel unlinked;
    private long stamp;
    private boolean stopped;

    /** Whether the latest attempt found anything listening. */
    private boolean answered;

    Dialer(
            Sockets sockets,
            Resolver resolver,
            LinkConfig config,
            int peer,
            Diagnosis diagnosis,
            BiConsumer<SocketChannel, Handshake.Linked> onLinked) {
        this.sockets = sockets;
        this.resolver = resolver;
        this.config = config;
        this.peer = peer;
        this.address = config.parties().get(peer).address();
        this.diagnosis = diagnosis;
        this.onLinked = onLinked;
    }

    void dial() {
        retry = null;
        answered = false;
        resolver.resolve(address.getHost())
                .exceptionally(failure -> List.of())
                .thenAcceptAsync(this::onResolved, sockets.loop());
    }

    /** The peer is running. Only a wait for it to start is cut short, or two parties could hurry each other on. */
    void hurry() {
        if (retry != null && !answered && retry.cancel(false)) {
            dial();
        }
    }

    void stop() {
        stopped = true;
        if (retry != null) {
            retry.cancel(false);
            retry = null;
        }
        if (unlinked != null) {
            unlinked.close();
        }
    }

    private void onResolved(List<InetAddress> hosts) {
        if (hosts.isEmpty()) {
            diagnosis.onOwnCallFailed("unknown host " + Printable.quoted(address.getHost()));
        }
        call(hosts, 0);
    }

    private void call(List<InetAddress> hosts, int index) {
        if (stopped) {
            return;
        }
        if (index == hosts.size()) {
            retry = sockets.after(backoff.next(), this::dial);
            return;
        }
        try {
            new Call(hosts, index).start();
        } catch (ChannelException e) { // There is no socket to be had, as when descriptors run out.
            diagnosis.onOwnCallFailed(Failures.phrase(e));
            call(hosts, hosts.size());
        }
    }

    /** One socket to one of the host's addresses. */
    private final class Call {
        private final List<InetAddress> hosts;
        private final int index;
        private final SocketChannel socket = new NioSocketChannel();
        private final HandshakeHandler handler;
        private Handshake.@Nullable Step verdict;
        private long verdictNanos;

        Call(List<InetAddress> hosts, int index) {
            this.hosts = hosts;
            this.index = index;
            stamp = Math.max(stamp + 1, System.currentTimeMillis());
            this.handler = new HandshakeHandler(
                    sockets, new CallerHandshake(config, peer, stamp, Entropy.nonce()), this::onStep);
        }

        void start() {
            Sockets.configure(socket);
            // The local port may be one that a party on this host is about to listen on again.
            socket.config().setReuseAddress(true).setConnectTimeoutMillis((int) LinkLimits.CONNECT_TIMEOUT.toMillis());
            unlinked = socket;
            sockets.register(socket, handler)
                    .addListener(
                            registered -> socket.connect(new InetSocketAddress(hosts.get(index), address.getPort()))
                                    .addListener(this::onConnected));
        }

        private void onConnected(Future<?> connected) {
            if (!connected.isSuccess()) {
                onUnanswered(Failures.phrase(connected.cause()));
            } else if (Objects.equals(socket.localAddress(), socket.remoteAddress())) {
                // Where nothing listens on a local port, TCP may give us that very port and connect it to itself.
                onUnanswered("connection refused");
            } else {
                answered = true;
                socket.closeFuture().addListener(closed -> onClosed());
            }
        }

        /** The first address speaks for the host, unless another one answers. */
        private void onUnanswered(String why) {
            socket.close();
            if (index == 0) {
                diagnosis.onOwnCallFailed(why);
            }
            call(hosts, index + 1);
        }

        private void onStep(Handshake.Step step) {
            verdict = step;
            verdictNanos = sockets.nowNanos();
            if (step instanceof Handshake.Linked linked) {
                unlinked = null;
                onLinked.accept(socket, linked);
            } else {
                socket.close();
            }
        }

        private void onClosed() {
            if (verdict instanceof Handshake.Linked) {
                if (sockets.since(verdictNanos).compareTo(LinkLimits.STABLE_AFTER) >= 0) {
                    backoff.reset();
                }
                call(hosts, hosts.size());
                return;
            }
            if (verdict instanceof Handshake.Refused refused) {
                onMismatch(refused.mismatch());
            } else {
                switch (handler.failure()) {
                    case HUNG_UP -> diagnosis.onOwnCallFailed("it hung up during the handshake");
                    case TIMED_OUT -> diagnosis.onOwnCallFailed("it accepts the call but does not answer");
                    case MALFORMED -> onMismatch(Mismatch.PROTOCOL);
                }
            }
            call(hosts, index + 1);
        }

        private void onMismatch(Mismatch mismatch) {
            diagnosis.onOwnCallFailed(mismatch.phrase());
            diagnosis.warnOf(mismatch);
        }
    }
}
