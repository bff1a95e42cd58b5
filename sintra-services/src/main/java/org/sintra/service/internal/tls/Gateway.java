package org.sintra.service.internal.tls;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.link.Guests;
import org.sintra.internal.link.Lobby;
import org.sintra.internal.tls.Credentials;
import org.sintra.internal.tls.Tls;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Key;

/**
 * Takes the calls to all the services of one node, on a thread of its own. Until a caller has proved an admitted key and
 * named a service, it has a seat in the lobby and little else: the handshakes share one further thread, and a host that
 * keeps failing them is hung up on unheard.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes a socket that it cannot register.
public final class Gateway implements Guests {
    private static final int FAILURES_PER_HOST = 32;
    private static final Duration FAILURE_PERIOD = Duration.ofSeconds(1);
    private static final int WAITING_HANDSHAKES = 512;

    private final EventLoop loop;
    private final ThreadPoolExecutor handshakes;
    private volatile Credentials credentials;
    private volatile Tls tls;
    private final Set<String> reserved = ConcurrentHashMap.newKeySet();
    private final Map<String, Tenant> tenants = new ConcurrentHashMap<>();

    // Used on the loop alone.
    private final Lobby<Visit> lobby = new Lobby<>(visit -> visit.socket.close());

    final Seats seats = new Seats();
    private final Multiset<InetAddress> failures = HashMultiset.create();

    public Gateway(int party, SigningKey key) {
        this.credentials = new Credentials(key);
        this.tls = new Tls(credentials, this::mayBeAdmitted);
        this.loop = new SingleThreadIoEventLoop(
                null, new DefaultThreadFactory("sintra-" + party + "-clients", true), NioIoHandler.newFactory());
        this.handshakes = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(WAITING_HANDSHAKES),
                new DefaultThreadFactory("sintra-" + party + "-handshake", true));
    }

    public EventLoop loop() {
        return loop;
    }

    public Credentials credentials() {
        return credentials;
    }

    /** Later handshakes prove this key. */
    public synchronized void renew(SigningKey key) {
        credentials = new Credentials(key);
        tls = new Tls(credentials, this::mayBeAdmitted);
    }

    /** Returns false if the id is taken. */
    public boolean reserve(String service) {
        return reserved.add(service);
    }

    public void unreserve(String service) {
        reserved.remove(service);
    }

    public void serve(String service, Tenant tenant) {
        tenants.put(service, tenant);
    }

    /** Hangs up on the service's callers, and takes no more. */
    public void evict(String service) {
        Tenant gone = tenants.remove(service);
        execute(() -> seats.all().stream()
                .filter(visit -> gone != null && visit.isWith(gone))
                .forEach(visit -> {
                    visit.socket.close();
                    seats.free(visit);
                }));
    }

    /** Runs a task on the loop, unless the node has stopped. Returns whether it will run. */
    public boolean execute(Runnable task) {
        try {
            loop.execute(task);
            return true;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    @Override
    public void accept(SocketChannel socket, ByteBuf firstBytes) {
        if (!execute(() -> loop.register(socket).addListener(done -> greet(socket, firstBytes)))) {
            firstBytes.release();
            socket.unsafe().closeForcibly();
        }
    }

    @Override
    public void close() {
        handshakes.shutdownNow();
        // The loop closes every socket that is on it.
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }

    Optional<Tenant> tenant(String service) {
        return Optional.ofNullable(tenants.get(service));
    }

    /** Returns false if its key has no room. */
    boolean seat(Visit visit) {
        lobby.leave(visit);
        return seats.take(visit);
    }

    /** A service that is starting or has stopped might admit the key, so the caller must not be told that none does. */
    private boolean mayBeAdmitted(Bytes caller) {
        return tenants.isEmpty()
                || !tenants.keySet().containsAll(reserved)
                || tenants.values().stream().anyMatch(tenant -> tenant.takesEnvoys() || tenant.admits(new Key(caller)));
    }

    private void greet(SocketChannel socket, ByteBuf firstBytes) {
        if (!socket.isActive() || failures.count(socket.remoteAddress().getAddress()) >= FAILURES_PER_HOST) {
            firstBytes.release();
            socket.close();
            return;
        }
        InetAddress host = socket.remoteAddress().getAddress();
        Visit visit = new Visit(socket, this);
        visit.install(new SslHandler(tls.newEngine(false), handshakes));
        lobby.enter(visit, host);
        ScheduledFuture<?> deadline = loop.schedule(
                () -> hangUpUnlessSeated(visit), Framed.HANDSHAKE_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
        socket.closeFuture().addListener(closed -> {
            deadline.cancel(false);
            lobby.leave(visit);
            if (!visit.isSeated()) {
                onFailure(host);
            }
        });
        socket.pipeline().fireChannelRead(firstBytes).fireChannelReadComplete();
        socket.config().setAutoRead(true);
    }

    private static void hangUpUnlessSeated(Visit visit) {
        if (!visit.isSeated()) {
            visit.socket.close();
        }
    }

    private void onFailure(InetAddress host) {
        if (failures.isEmpty() && !loop.isShuttingDown()) {
            loop.schedule(failures::clear, FAILURE_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
        }
        failures.add(host);
    }
}
