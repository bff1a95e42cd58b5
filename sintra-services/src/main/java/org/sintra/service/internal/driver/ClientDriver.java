package org.sintra.service.internal.driver;

import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.client.ClientHost;
import org.sintra.service.internal.client.Requester;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.SessionId;
import org.sintra.service.internal.tls.Dialer;

/** Runs a {@link Requester} on an event loop of its own. It is thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // A task that throws fails every call.
public final class ClientDriver {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Logger LOG = LogManager.getLogger(ClientDriver.class);

    private final Realm realm;
    private final EventLoop loop = new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory("sintra-client", true), NioIoHandler.newFactory());
    private final RealHost host = new RealHost();
    private final Lines lines;
    private final Requester requester;

    /** Guarded by itself. All that are there when the loop gets to them go under one signature. */
    private final List<Consumer<Requester>> inputs = new ArrayList<>();

    private boolean isClosed; // Guarded by inputs.
    private boolean isSettleDue;

    public ClientDriver(ClientKeys keys, Realm realm, Consumer<PublicGroup> whenFollowed) {
        this.realm = realm;

        this.requester = new Requester(realm, keys.key(), host, RANDOM.nextInt(realm.parties()));
        this.lines = new Lines(loop, realm, keys, host, later -> {
            turn(requester::onRegrouped);
            whenFollowed.accept(later);
        });
        loop.execute(lines::start);
    }

    /** Has the requester take an input, in the order of the calls; or returns false, if the client is closed. */
    public boolean submit(Consumer<Requester> input) {
        synchronized (inputs) {
            if (!isClosed) {
                inputs.add(input);
                if (inputs.size() == 1) {
                    loop.execute(this::takeInputs);
                }
            }
            return !isClosed;
        }
    }

    /** Ends every call, and waits until the connections are closed. */
    public void close() {
        synchronized (inputs) {
            submit(closing -> {
                closing.giveUp("the client was closed");
                lines.close();
                loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
            });
            isClosed = true;
        }
        loop.terminationFuture().awaitUninterruptibly();
    }

    private void takeInputs() {
        List<Consumer<Requester>> lot;
        synchronized (inputs) {
            lot = List.copyOf(inputs);
            inputs.clear();
        }
        lot.forEach(input -> turn(() -> input.accept(requester)));
    }

    private void turn(Runnable action) {
        guarded(action);
        if (!isSettleDue && !loop.isShuttingDown()) {
            isSettleDue = true;
            loop.execute(() -> {
                isSettleDue = false;
                guarded(requester::settle);
            });
        }
    }

    /** The event loop would swallow it, and leave the callers waiting. */
    private void guarded(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | Error e) {
            LOG.error("A client of the {} has met an unexpected error", realm, e);
            requester.giveUp("the client has met an unexpected error: " + Printable.of(e.toString()));
        }
    }

    private final class RealHost implements ClientHost, Dialer.Listener {
        @Override
        public void onAnswer(int party, Answer answer) {
            turn(() -> requester.onAnswer(party, answer));
        }

        @Override
        public void onUnlinked(int party, String why) {
            turn(() -> requester.onUnlinked(party, why));
        }

        @Override
        public void send(int party, Ask ask) {
            lines.dialer().send(party, ask);
        }

        @Override
        public boolean isWritable(int party) {
            return lines.dialer().isWritable(party);
        }

        @Override
        public long nanoTime() {
            return System.nanoTime();
        }

        @Override
        public void after(Duration delay, Runnable action) {
            loop.schedule(() -> turn(action), delay.toNanos(), TimeUnit.NANOSECONDS);
        }

        @Override
        public SessionId newSession() {
            byte[] id = new byte[SessionId.BYTES];
            RANDOM.nextBytes(id);
            return new SessionId(Bytes.wrap(id));
        }

        @Override
        public Bytes encrypt(Bytes bundle) {
            return realm.encrypt(bundle, realm.group().encryptor(RANDOM));
        }
    }
}
