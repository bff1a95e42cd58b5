package org.sintra.service.internal.tls;

import static java.util.Objects.requireNonNull;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.SocketChannel;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.tls.Credentials;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Refusal;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.replica.Caller;

/** A call to a node's services, from its handshake to its end. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the socket, which ends in onEnd.
final class Visit extends Framed implements Caller {
    /** While its replica holds this much of its asks, a caller is not read from. */
    private static final int MAX_QUEUED_BYTES = 512 << 10;

    /** While it holds less, and reads its answers, it is not worth adding up what its key holds. */
    private static final int PETTY_BYTES = 64 << 10;

    private final Gateway gateway;
    private final AtomicLong queuedBytes = new AtomicLong();
    private long arrivingBytes;
    private boolean isEnvoy;
    private @Nullable Key key;
    private @Nullable Tenant tenant;

    Visit(SocketChannel socket, Gateway gateway) {
        super(socket);
        this.gateway = gateway;
    }

    @Override
    public boolean isEnvoy() {
        return isEnvoy;
    }

    boolean isSeated() {
        return tenant != null;
    }

    long heldBytes() {
        return queuedBytes.get() + (socket.isActive() ? arrivingBytes + socket.bytesBeforeWritable() : 0);
    }

    boolean isWith(Tenant other) {
        return other.equals(tenant);
    }

    @Override
    public Key key() {
        return requireNonNull(key);
    }

    @Override
    public boolean isWritable() {
        return socket.isWritable();
    }

    @Override
    public void send(Answer answer) {
        write(answer.write(new Encoder()));
    }

    @Override
    public void release(Ask ask) {
        long left = queuedBytes.addAndGet(-ask.weight());
        if (left < MAX_QUEUED_BYTES && left + ask.weight() >= MAX_QUEUED_BYTES) {
            gateway.execute(this::readIfRoom);
        }
    }

    @Override
    public void refuse(Refusal why) {
        send(new Answer.Refused(why));
        gateway.execute(() -> drop(why.phrase()));
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (tenant != null && socket.isWritable()) {
            tenant.onWritable(this);
        } else if (tenant != null) {
            gateway.seats.check(key());
        }
    }

    @Override
    boolean accepts(long frameBytes) {
        if (tenant == null || frameBytes > ServiceLimits.MAX_FRAME_BYTES) {
            return frameBytes <= Hello.MAX_BYTES;
        }
        arrivingBytes = frameBytes;
        if (heldBytes() > PETTY_BYTES) {
            gateway.seats.check(key());
        }
        return true;
    }

    @Override
    void onSecured(SSLSession session) {
        try {
            key = Credentials.keyOf(session.getPeerCertificates()).map(Key::new).orElseThrow();
        } catch (SSLPeerUnverifiedException e) {
            drop("it has proved no key");
        }
    }

    @Override
    void onFrame(Bytes frame) throws MalformedException {
        if (tenant == null) {
            onHello(Hello.read(frame));
            return;
        }
        Ask ask = Decoder.decode(frame, Ask::read);
        arrivingBytes = 0;
        queuedBytes.addAndGet(ask.weight());
        readIfRoom();
        tenant.onAsk(this, ask);
    }

    @Override
    void onEnd(String why) {
        if (tenant != null) {
            tenant.onDisconnected(this, () -> gateway.execute(() -> gateway.seats.free(this)));
        }
    }

    private void onHello(Hello hello) {
        isEnvoy = hello.pass().size() > 0;
        Optional<Tenant> wanted = gateway.tenant(hello.service());
        if (wanted.isEmpty()) {
            turnAway(hello.version() == Hello.VERSION ? Refusal.NO_SUCH_SERVICE : Refusal.VERSION);
        } else if (isEnvoy
                ? !wanted.get().honours(key(), hello.pass())
                : !wanted.get().admits(key())) {
            turnAway(Refusal.NOT_ADMITTED);
        } else if (!gateway.seat(this)) {
            turnAway(Refusal.TOO_MANY_CONNECTIONS);
        } else {
            tenant = wanted.get();
            tenant.onConnected(this);
        }
    }

    private void turnAway(Refusal why) {
        send(new Answer.Refused(why));
        drop(why.phrase());
    }

    private void readIfRoom() {
        socket.config().setAutoRead(queuedBytes.get() < MAX_QUEUED_BYTES);
    }
}
