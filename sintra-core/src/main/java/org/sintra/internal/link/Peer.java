package org.sintra.internal.link;

import io.netty.channel.socket.SocketChannel;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.wire.Traffic;

/** The two links to one other party. It sees to it that up and down alternate on each. */
final class Peer implements Connection.Owner {
    private static final Logger LOG = LogManager.getLogger(Peer.class);

    private final LinkConfig config;
    private final Network.Listener listener;
    private final Traffic dialled;
    private final Diagnosis diagnosis;
    private final Dialer dialer;
    private final Map<Traffic, Connection> connections = new EnumMap<>(Traffic.class);
    private boolean closed;

    Peer(Sockets sockets, Resolver resolver, LinkConfig config, int index, Network.Listener listener) {
        this.config = config;
        this.listener = listener;
        this.dialled = Handshake.traffic(config.self(), index);
        this.diagnosis = new Diagnosis(config, index, sockets::nowNanos);
        this.dialer = new Dialer(sockets, resolver, config, index, diagnosis, this::attach);
    }

    void start() {
        dialer.dial();
    }

    @Nullable
    Connection connection(Traffic traffic) {
        return connections.get(traffic);
    }

    void flush() {
        connections.values().forEach(Connection::flush);
    }

    Optional<String> problem() {
        if (!connections.containsKey(dialled)) {
            return diagnosis.problem();
        }
        return connections.size() == 1
                ? Optional.of("it answers, but has not reached this party at " + config.address(config.self()))
                : Optional.empty();
    }

    void onCallAccepted(SocketChannel socket, Handshake.Linked linked) {
        attach(socket, linked);
        dialer.hurry();
    }

    void onCallRefused(Mismatch mismatch) {
        if (mismatch.isProven()) {
            diagnosis.warnOf(mismatch);
        }
        if (connections.isEmpty()) {
            diagnosis.onItsCallRefused(mismatch);
        }
    }

    /** From here on the listener hears nothing of this peer. */
    void close() {
        closed = true;
        dialer.stop();
        connections.values().forEach(Connection::drain);
        connections.clear();
    }

    @Override
    public void onBadFrame(String what) {
        diagnosis.warnOfBadFrame(what);
    }

    @Override
    public void onLost(Connection connection, String why) {
        Link link = connection.link();
        if (connections.remove(link.traffic(), connection)) {
            LOG.debug("The {} link with {} is down: {}", link.traffic(), config.name(link.peer()), why);
            if (link.traffic() == dialled) {
                diagnosis.onOwnCallFailed(why);
            }
            listener.linkDown(link);
        }
    }

    private void attach(SocketChannel socket, Handshake.Linked linked) {
        Link link = linked.link();
        Connection fresh = new Connection(socket, link, linked.keys(), listener, this);
        if (config.tls().isPresent()) {
            socket.pipeline()
                    .addLast(fresh)
                    .replace(
                            HandshakeHandler.class,
                            "tls",
                            config.tls().get().handlerFor(link.peer(), link.traffic() == dialled));
        } else {
            socket.pipeline().replace(HandshakeHandler.class, "connection", fresh);
        }
        Connection old = connections.get(link.traffic());
        if (old != null) {
            String why = "it has called again";
            old.drop(why);
            onLost(old, why);
        }
        if (closed) { // By the listener, just now.
            fresh.drain();
            return;
        }
        connections.put(link.traffic(), fresh);
        diagnosis.onLinked();
        if (link.traffic() == dialled) {
            diagnosis.onOwnCallLinked();
        }
        LOG.debug("The {} link with {} is up", link.traffic(), config.name(link.peer()));
        listener.linkUp(link);
    }
}
