package org.sintra.service.internal.driver;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Channel;
import org.sintra.channel.GapException;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.channel.internal.lane.Tap;
import org.sintra.internal.api.Insides;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.replica.DivergedException;
import org.sintra.service.internal.replica.Logic;
import org.sintra.service.internal.replica.Replica;
import org.sintra.service.internal.replica.ReplicaEvent;
import org.sintra.service.internal.replica.ReplicaHost;
import org.sintra.service.internal.replica.ReplicaSettings;
import org.sintra.service.internal.snapshot.Store;
import org.sintra.service.internal.tls.Gateway;

/** Runs a {@link Replica} on a node: on a thread of its own, over a channel, behind the node's {@link Gateway}. */
public final class ReplicaDriver {
    /** After so many messages, the callers have their turn. */
    private static final int MESSAGES_PER_TURN = 32;

    private static final Duration ROOM_POLL = Duration.ofMillis(10);
    private static final Logger LOG = LogManager.getLogger(ReplicaDriver.class);

    private final NodeRuntime runtime;
    private final Realm realm;
    private final Gateway gateway;
    private final Channel channel;
    private final Tap tap;
    private final long endAtStart;
    private final ReplicaThread thread;
    private final Replica replica;
    private final CompletableFuture<String> stopped = new CompletableFuture<>();
    private volatile Map<String, Key> clients = Map.of();
    private volatile Set<Key> admitted = Set.of();

    // Used on the replica's thread alone.
    private @Nullable Peers peers;
    private boolean isOpen;
    private long ordered;
    private boolean isRoomAwaited;
    private boolean hasLoggedThrow;

    private ReplicaDriver(Node node, Realm realm, Gateway gateway, boolean isSecure, Logic logic) throws IOException {
        this.runtime = Insides.of(node, NodeRuntime.class);
        this.realm = realm;
        this.gateway = gateway;
        Store store = Store.open(runtime.disk(), realm, this::warn);
        String id = realm.id().name();
        this.channel = isSecure
                ? new SecureAtomicChannel(node, id, store.position())
                : new AtomicChannel(node, id, store.position());
        this.tap = Insides.of(channel, Tap.class);
        this.endAtStart = tap.end();
        this.thread = new ReplicaThread("sintra-" + node.index() + "-service", this::work, this::onFailure);
        this.replica = new Replica(
                realm,
                new ReplicaSettings(isSecure, realm.group().spec().retentionBytes()),
                logic,
                store,
                new RealHost());
    }

    /** Throws as a channel's constructor does. */
    @SuppressWarnings("FutureReturnValueIgnored") // The channel's end is reported by the replica's thread.
    public static ReplicaDriver start(Node node, String id, boolean isSecure, Logic logic) {
        NodeRuntime runtime = Insides.of(node, NodeRuntime.class);
        Realm realm = new Realm(runtime.membership().group(), id);
        Gateway gateway = runtime.guests(
                Gateway.class,
                () -> new Gateway(node.index(), runtime.membership().signingKey()),
                ClosedException::new);
        checkState(gateway.reserve(id), "the %s has been started on this node", realm);
        ReplicaDriver driver;
        try {
            driver = new ReplicaDriver(node, realm, gateway, isSecure, logic);
        } catch (IOException | RuntimeException e) {
            gateway.unreserve(id);
            throw e instanceof IOException failure
                    ? new UncheckedIOException(failure.getMessage(), failure)
                    : (RuntimeException) e;
        }
        driver.thread.post(driver.replica::start);
        driver.tap.watch(driver.thread::wake);
        driver.channel
                .waitDoneAsync()
                .whenComplete((closed, failure) -> driver.thread.post(() -> {
                    throw new ClosedException(
                            failure == null
                                    ? "its channel has closed"
                                    : String.valueOf(
                                            Throwables.getRootCause(failure).getMessage()));
                }));
        return driver;
    }

    /** Completes on the replica's thread, with the reason, after the last call of the state machine. */
    public CompletableFuture<String> stopped() {
        return stopped;
    }

    public Map<String, Key> clients() {
        return clients;
    }

    /** {@code then} runs on the replica's thread, unless that stops first. */
    public void cast(Entry.Vote vote, Consumer<Standing> then) {
        thread.post(() -> replica.cast(vote, then));
    }

    /** Until it has read its own log again, it would turn away the clients that were admitted there. */
    private void openIfDue() {
        if (!isOpen && (replica.position() >= endAtStart || !replica.isReading())) {
            isOpen = true;
            gateway.serve(realm.id().name(), new Entrance(thread, replica.reception(), key -> admitted.contains(key)));
        }
    }

    private boolean work() throws IOException {
        int read = 0;
        while (read < MESSAGES_PER_TURN && replica.isReading() && readNext()) {
            read++;
        }
        if (replica.isReading()) {
            tap.overdueUpTo().ifPresent(replica::onLogOverdue);
        }
        openIfDue();
        return replica.settle() || read == MESSAGES_PER_TURN;
    }

    private boolean readNext() throws IOException {
        Optional<Delivered> next;
        long reached = tap.position();
        try {
            next = tap.poll();
        } catch (GapException gap) {
            replica.onGap(gap.nextAvailable());
            return false;
        }
        if (next.isPresent()) {
            replica.onDelivered(next.get());
        } else {
            replica.onCaughtUp(reached, channel.canReceive() ? 0 : ordered);
        }
        return next.isPresent();
    }

    private void onFailure(Throwable cause) {
        String reason = "the replica of the " + realm + " has stopped: " + explain(cause);
        try {
            if (cause instanceof DivergedException || cause instanceof IOException) {
                LOG.log(runtime.isRunning() ? Level.ERROR : Level.DEBUG, "{}", reason);
            } else if (!(cause instanceof ClosedException)) {
                LOG.error(reason, cause);
            }
            gateway.evict(realm.id().name());
            hangUp();
        } finally {
            stopped.complete(reason);
        }
    }

    private String explain(Throwable cause) {
        if (cause instanceof IOException) {
            return runtime.isRunning()
                    ? "a snapshot has failed: " + Printable.of(String.valueOf(cause.getMessage()))
                    : "the node is closed";
        }
        boolean isOwn = cause instanceof ClosedException || cause instanceof DivergedException;
        return isOwn ? String.valueOf(cause.getMessage()) : Printable.of(cause.toString());
    }

    private void hangUp() {
        Optional.ofNullable(peers).ifPresent(Peers::close);
        peers = null;
    }

    private void warn(String what) {
        LOG.warn("The replica of the {}: {}", realm, what);
    }

    private final class RealHost implements ReplicaHost {
        @Override
        public Keyring keyring() {
            return runtime.membership().keyring();
        }

        /** Nobody else sends on the channel, so what has room now is taken, under the next number. */
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // If it fails, the channel has ended, and so will the replica.
        public OptionalLong submit(Bytes message, boolean isCiphertext) {
            if (!channel.canSend()) {
                awaitRoom();
                return OptionalLong.empty();
            }
            try {
                if (!isCiphertext) {
                    return OptionalLong.of(channel.send(message.unwrap()));
                }
                long sequence = channel.nextSequence();
                ((SecureAtomicChannel) channel)
                        .sendCiphertextAsync(message.unwrap())
                        .thenRun(() -> thread.post(() -> ordered = Math.max(ordered, sequence + 1)));
                return OptionalLong.of(sequence);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("the state machine has left its thread interrupted", e);
            }
        }

        @Override
        public long seek(long position) {
            try {
                channel.seek(position);
                return position;
            } catch (GapException gap) {
                return gap.nextAvailable();
            }
        }

        @Override
        public void keepFrom(long position) {
            tap.keepFrom(position);
        }

        @Override
        public void dialPeers(boolean isWanted) {
            hangUp();
            peers = isWanted ? new Peers(gateway, realm, keyring().self(), thread, replica) : null;
        }

        @Override
        public void sendToPeer(int peer, Ask ask) {
            requireNonNull(peers).send(peer, ask);
        }

        @Override
        public void after(Duration delay, Runnable action) {
            thread.after(delay, action::run);
        }

        @Override
        public void onClients(Map<String, Key> now) {
            clients = now;
            admitted = Stream.concat(
                            now.values().stream(),
                            realm.group().partyKeys().stream().map(Key::of))
                    .collect(toImmutableSet());
        }

        /** A client can have that happen at will, so only the first is a warning. */
        @Override
        public void onThrown(String client, Exception thrown) {
            LOG.log(
                    hasLoggedThrow ? Level.DEBUG : Level.WARN,
                    "The state machine of the {} threw {} at {} for the client {}. Further ones are logged at the level DEBUG",
                    realm,
                    Printable.of(thrown.toString()),
                    Arrays.stream(thrown.getStackTrace())
                            .findFirst()
                            .map(Object::toString)
                            .orElse("an unknown place"),
                    Printable.quoted(client));
            hasLoggedThrow = true;
        }

        @Override
        public void warn(String what) {
            ReplicaDriver.this.warn(what);
        }

        @Override
        public void note(ReplicaEvent event) {
            LOG.log(
                    event == ReplicaEvent.SNAPSHOT_FETCHED ? Level.INFO : Level.TRACE,
                    "The replica of the {}: {}",
                    realm,
                    event);
        }

        private void awaitRoom() {
            if (!isRoomAwaited) {
                isRoomAwaited = true;
                thread.after(ROOM_POLL, () -> {
                    isRoomAwaited = false;
                    replica.onRoom();
                });
            }
        }
    }
}
