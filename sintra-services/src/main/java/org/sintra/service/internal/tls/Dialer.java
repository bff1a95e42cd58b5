package org.sintra.service.internal.tls;

import com.google.common.net.HostAndPort;
import io.netty.channel.ChannelException;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.link.Failures;
import org.sintra.internal.link.Resolver;
import org.sintra.internal.tls.Credentials;
import org.sintra.internal.tls.Tls;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.ServiceLimits;

/** Keeps a connection to each of some parties' replicas. It is used on its event loop alone, and calls its listener there. */
@SuppressWarnings("FutureReturnValueIgnored") // Every attempt ends in retry.
public final class Dialer {
    private static final long FIRST_PAUSE_MILLIS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    /** A party that leaves this much unread is hung up on. */
    private static final int MAX_QUEUED_BYTES = 16 << 20;

    public interface Listener {
        /** The first answer of each connection is a status. */
        void onAnswer(int party, Answer answer);

        void onUnlinked(int party, String why);
    }

    private final EventLoop loop;
    private final Realm realm;
    private final Listener listener;
    private final Map<Integer, Line> lines = new HashMap<>();
    private boolean isClosed;

    public Dialer(EventLoop loop, Realm realm, Listener listener) {
        this.loop = loop;
        this.realm = realm;
        this.listener = listener;
    }

    public void start(Credentials own, IntStream parties) {
        parties.forEach(party -> {
            Key pinned = realm.sources().get(party).key();
            Line line = new Line(
                    party,
                    new Tls(own, pinned.bytes()::equals),
                    realm.sources().get(party).address(),
                    Bytes.EMPTY);
            lines.put(party, line);
            line.dial();
        });
    }

    /** Calls a server of another site, whatever its key, and gives the line that site's number. */
    public void startAbroad(Credentials own, int site, HostAndPort address, Bytes pass) {
        Line line = new Line(site, new Tls(own, key -> true), address, pass);
        lines.put(site, line);
        line.dial();
    }

    public boolean isWritable(int party) {
        return linked(party)
                .filter(connection -> connection.socket.isWritable())
                .isPresent();
    }

    public void send(int party, Ask ask) {
        linked(party).ifPresent(connection -> {
            connection.write(ask.write(new Encoder()));
            if (connection.socket.bytesBeforeWritable() > MAX_QUEUED_BYTES) {
                loop.execute(() -> connection.drop("it has stopped reading"));
            }
        });
    }

    /** It is called again after a pause. */
    public void hangUpOn(int party) {
        linked(party).ifPresent(connection -> connection.drop("it sends more than it is asked for"));
    }

    /** The listener hears no more. */
    public void close() {
        isClosed = true;
        lines.values()
                .forEach(line ->
                        Optional.ofNullable(line.connection).ifPresent(connection -> connection.socket.close()));
    }

    private Optional<Connection> linked(int party) {
        return Optional.ofNullable(lines.get(party))
                .map(line -> line.connection)
                .filter(connection -> connection.isAccepted);
    }

    private final class Line {
        final int party;
        final Tls tls;
        final HostAndPort address;
        final Bytes pass;

        @Nullable
        Connection connection;

        long pauseMillis = FIRST_PAUSE_MILLIS;
        int attempts;

        Line(int party, Tls tls, HostAndPort address, Bytes pass) {
            this.party = party;
            this.tls = tls;
            this.address = address;
            this.pass = pass;
        }

        void dial() {
            Resolver.system(address.getHost()).thenAcceptAsync(this::connect, loop);
        }

        /** The host's addresses are tried in turn. */
        private void connect(List<InetAddress> hosts) {
            if (isClosed || hosts.isEmpty()) {
                retry("unknown host");
                return;
            }
            InetSocketAddress remote =
                    new InetSocketAddress(hosts.get(Math.floorMod(attempts++, hosts.size())), address.getPort());
            try {
                SocketChannel socket = new NioSocketChannel();
                Connection attempt = new Connection(socket, this);
                connection = attempt;
                attempt.install(new SslHandler(tls.newEngine(true)));
                socket.config().setConnectTimeoutMillis((int) Framed.HANDSHAKE_TIMEOUT.toMillis());
                loop.register(socket);
                socket.connect(remote).addListener(done -> {
                    if (!done.isSuccess()) {
                        socket.close();
                        attempt.onEnd(Failures.phrase(done.cause()));
                    }
                });
            } catch (ChannelException e) {
                retry(Failures.phrase(e));
            }
        }

        void retry(String why) {
            connection = null;
            if (!isClosed) {
                listener.onUnlinked(party, why);
                loop.schedule(this::dial, pauseMillis, TimeUnit.MILLISECONDS);
                pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
            }
        }
    }

    private final class Connection extends Framed {
        final Line line;
        boolean isAccepted;

        Connection(SocketChannel socket, Line line) {
            super(socket);
            this.line = line;
        }

        @Override
        boolean accepts(long frameBytes) {
            return frameBytes <= ServiceLimits.MAX_FRAME_BYTES;
        }

        @Override
        void onSecured(SSLSession session) {
            write(new Hello(Hello.VERSION, realm.id().name(), line.pass).write(new Encoder()));
        }

        @Override
        void onFrame(Bytes frame) throws MalformedException {
            Answer answer = Decoder.decode(frame, in -> Answer.read(in, Limits.MAX_PARTIES));
            if (answer instanceof Answer.Refused refused) {
                drop(refused.why().phrase());
            } else if (!isAccepted && !(answer instanceof Answer.Status)) {
                throw new MalformedException("the first answer is no status");
            } else if (!isClosed) {
                line.pauseMillis = isAccepted ? FIRST_PAUSE_MILLIS : line.pauseMillis;
                isAccepted = true;
                listener.onAnswer(line.party, answer);
            }
        }

        @Override
        void onEnd(String why) {
            if (equals(line.connection)) {
                line.retry(why);
            }
        }
    }
}
