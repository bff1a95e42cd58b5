package org.sintra.internal.node;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.epoch.Party;
import org.sintra.internal.epoch.Surroundings;
import org.sintra.internal.group.Durability;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Vault;
import org.sintra.internal.link.Guests;
import org.sintra.internal.link.Letters;
import org.sintra.internal.link.TcpNetwork;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.StandIns;
import org.sintra.internal.net.Network;
import org.sintra.internal.runtime.Continuity;
import org.sintra.internal.runtime.Engine;
import org.sintra.internal.runtime.Observer;
import org.sintra.internal.runtime.Scheduler;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;

/** One running party: a {@link Party} on its threads, linked to its peers over TCP. Thread-safe. */
public final class NodeRuntime {
    /** How long a closing node lets its peers take what they still need. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private static final Logger LOG = LogManager.getLogger(NodeRuntime.class);

    final NodeThreads threads;

    private final KeeperThread keeper;
    private final EpochWatch watch;
    private final Wishes wishes;
    private final Party party;
    private final boolean isNewcomer;
    private final Journal journal;
    private final TcpNetwork network;
    private final FaultLog faults;
    private final StatusDesk statusDesk;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    // Guarded by this.
    private final Map<InstanceId, Handle> handles = new LinkedHashMap<>();
    /** Those of closed channels, which must hear of the node's end for as long as the application reads them. */
    private final Set<Handle> resting = Collections.newSetFromMap(new WeakHashMap<>());

    private @Nullable Guests guests;
    private @Nullable String endReason;
    private Consumer<String> whenEnded = reason -> {};

    private NodeRuntime(
            PublicGroup latest,
            SecretKeys secrets,
            PartySpec own,
            Vault vault,
            Journal journal,
            ServerSocketChannel socket)
            throws IOException {
        GroupSpec spec = latest.spec();
        String name = "sintra-" + secrets.indexIn(latest.keys().lineage());
        this.journal = journal;

        this.isNewcomer = secrets.indexIn(latest.keys().lineage()) < 0;
        this.threads = new NodeThreads(name, spec.durability(), this::crash);
        this.keeper = new KeeperThread(name + "-keeper", failure -> threads.soon(() -> crash(failure)));
        this.network = new TcpNetwork(threads.loop(), socket);
        this.watch = new EpochWatch(latest);
        this.wishes = new Wishes(watch, threads::callback);
        this.faults = new FaultLog(threads::callback, System::nanoTime);
        this.statusDesk = new StatusDesk(threads, watch, journal.sideDisk(), () -> report(true));
        this.party = new Party(latest, secrets, own, vault, journal, channel -> standIn(channel, spec), new Outside());
    }

    /** Starts a party or a newcomer on its journal and on a socket that is bound, and takes both over. */
    public static NodeRuntime start(
            PublicGroup latest,
            SecretKeys secrets,
            PartySpec own,
            Vault vault,
            Journal journal,
            ServerSocketChannel socket)
            throws IOException {
        NodeRuntime runtime = new NodeRuntime(latest, secrets, own, vault, journal, socket);
        runtime.threads.soon(() -> {
            runtime.network.start(
                    (request, reply) -> runtime.keeper.after(Duration.ZERO, () -> runtime.answer(request, reply)));
            runtime.party.start();
        });
        return runtime;
    }

    /** Whether it was one when it started. */
    public boolean isNewcomer() {
        return isNewcomer;
    }

    /** Completes when the party is or has been a member, or with the reason why its node has stopped before. */
    public CompletableFuture<Optional<String>> whenAdmitted() {
        return CompletableFuture.anyOf(watch.whenAdmitted(), stopped)
                .thenApply(unused -> watch.whenAdmitted().isDone() ? Optional.empty() : Optional.of(endReasonOr("")));
    }

    /** In the epoch that the party is in. */
    public Membership membership() {
        return watch.membership();
    }

    /** Completes with the reason. */
    public CompletableFuture<String> whenStopped() {
        return stopped.thenApply(unused -> endReasonOr(""));
    }

    public EpochWatch epochs() {
        return watch;
    }

    /** Completes with the group in the epoch that fulfils the wish. */
    public synchronized CompletableFuture<PublicGroup> wish(
            Order.Wish wish, Function<String, RuntimeException> closedException) {
        if (endReason != null) {
            throw closedException.apply(endReason);
        }
        whenEnded = reason -> wishes.failAll(() -> closedException.apply(reason));
        return wishes.add(wish, (order, then) -> keeper.after(Duration.ZERO, () -> then.accept(party.obey(order))));
    }

    /** Where the application's code runs. */
    public Executor callbacks() {
        return threads::callback;
    }

    /** For a service's snapshots. */
    public Disk disk() {
        return journal.sideDisk();
    }

    /** The one taker of the calls that are not its peers', which is made when it is first wanted and closed with the node. */
    public synchronized <G extends Guests> G guests(
            Class<G> type, Supplier<G> factory, Function<String, RuntimeException> closedException) {
        if (endReason != null) {
            throw closedException.apply(endReason);
        }
        if (guests == null) {
            guests = factory.get();
            network.welcome(guests);
        }
        return type.cast(guests);
    }

    public FaultLog faults() {
        return faults;
    }

    /**
     * Takes an id until its instance has ended.
     *
     * @param closedException makes the API's exception for a node or an instance that has ended, from the reason
     */
    public synchronized Handle reserve(InstanceId id, Function<String, RuntimeException> closedException) {
        if (endReason != null) {
            throw closedException.apply(endReason);
        }
        checkState(
                !handles.containsKey(id),
                "the protocol id %s has been used on this node; an id serves for one instance only",
                id);
        Handle handle = new Handle(this, id, closedException);
        handles.put(id, handle);
        return handle;
    }

    Continuity instances() {
        return party.instances().orElseThrow();
    }

    /** Stops a durable party for good: it has found proof that its journal lacks things that it said. */
    void stopIfDurable(InstanceId id) {
        if (membership().group().spec().durability() == Durability.SYNC) {
            try {
                journal.markStale();
            } catch (IOException e) {
                LogManager.getLogger(Journal.class)
                        .warn(
                                "Cannot mark the journal as stale: {}. Run 'sintra rejoin' before this party starts again",
                                e.getMessage());
            }
            throw new UncheckedIOException(new IOException("it lacks messages that this party has sent on " + id
                    + ", so files were lost or restored; run 'sintra rejoin' on the party's folder"));
        }
    }

    /** Whether it runs, and a change of membership is removing it or has done so. */
    public boolean isLeaving() {
        return isRunning() && (membership().hasLeft() || instances().isDraining());
    }

    /** False from the moment that it begins to close. */
    public synchronized boolean isRunning() {
        return endReason == null;
    }

    public Outlook outlook() {
        return statusDesk.ask(stopped, () -> report(false));
    }

    /** Completes when every peer is linked, or the time is up. */
    public CompletableFuture<Void> untilLinked(Duration limit) {
        return threads.until(
                () -> peerIndexes(membership()).allMatch(instances().engine()::isLinked), limit);
    }

    /** Stops the node, after a while for its peers if {@code lingers}. The future completes when its ports are free. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is in the future that is returned.
    public CompletableFuture<Void> close(boolean lingers) {
        if (beginEnd("the node is closed")) {
            threads.until(
                            () -> engine().stream()
                                    .allMatch(engine -> engine.isStopped()
                                            || !(engine.isWriting()
                                                    || (!membership().hasLeft() && engine.isNeeded()))),
                            lingers ? LINGER : Duration.ZERO)
                    .thenRun(this::stop);
        }
        return stopped;
    }

    synchronized void forget(Handle handle) {
        handles.remove(handle.id(), handle);
    }

    synchronized void rest(Handle handle) {
        forget(handle);
        resting.add(handle);
    }

    private Optional<Engine> engine() {
        return party.instances().map(Continuity::engine);
    }

    synchronized String endReasonOr(String otherwise) {
        return endReason == null ? otherwise : endReason;
    }

    private synchronized boolean beginEnd(String reason) {
        boolean isFirst = endReason == null;
        endReason = isFirst ? reason : endReason;
        return isFirst;
    }

    /** The node ends even if there is no memory left to say why. */
    private void crash(Throwable cause) {
        engine().ifPresent(Engine::stop);
        String reason = "the node stopped after an unexpected error";
        try {
            reason = explain(cause);
        } finally {
            if (beginEnd(reason)) {
                stop();
            }
        }
    }

    private static String explain(Throwable cause) {
        Throwable root = cause instanceof UncheckedIOException wrapper ? wrapper.getCause() : cause;
        if (root instanceof IOException) {
            String reason = "the node has stopped, because its journal has failed: " + root.getMessage();
            LOG.error(reason);
            return reason;
        }
        LOG.error("This node has stopped after an unexpected error", cause);
        return "the node stopped after an unexpected error: " + Printable.of(cause.toString());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is in the future called stopped.
    private void stop() {
        threads.soon(() -> {
            engine().ifPresent(Engine::stop);
            CompletableFuture<?> keeperAtRest = keeper.shutdown();
            List<Handle> open;
            String reason;
            synchronized (this) {
                open = ImmutableList.<Handle>builder()
                        .addAll(handles.values())
                        .addAll(resting)
                        .build();
                reason = requireNonNull(endReason);
                Optional.ofNullable(guests).ifPresent(Guests::close);
                whenEnded.accept(reason);
            }
            open.forEach(handle -> handle.end(reason));
            network.close()
                    .whenComplete((unused, failure) -> CompletableFuture.allOf(threads.shutdown(), keeperAtRest)
                            .thenRun(this::releaseJournal));
        });
    }

    private void releaseJournal() {
        try {
            journal.close();
        } catch (IOException e) {
            LogManager.getLogger(Journal.class).warn("Cannot release the journal: {}", e.getMessage());
        } finally {
            stopped.complete(null);
        }
    }

    /** On the keeper's thread. */
    private void answer(Bytes request, Consumer<Optional<Bytes>> reply) {
        StatusRequests.in(request)
                .ifPresentOrElse(order -> statusDesk.answer(order, reply), () -> reply.accept(party.answer(request)));
    }

    private Outlook report(boolean isOnProtocolThread) {
        Membership member = membership();
        return Outlook.of(
                member,
                isRunning(),
                engine().filter(engine -> isOnProtocolThread && !engine.isStopped() && !member.hasLeft()),
                network,
                faults);
    }

    private static IntStream peerIndexes(Membership member) {
        return IntStream.range(0, member.group().spec().parties().size()).filter(party -> party != member.self());
    }

    private static Blueprint<?, ?> standIn(ChannelId channel, GroupSpec spec) {
        return ServiceLoader.load(StandIns.class, StandIns.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "the group has channels, so sintra-channels must be on the class path"))
                .blueprint(channel, spec.fastPath(), spec.retentionBytes());
    }

    private final class Outside implements Surroundings, Observer {
        private final SecureRandom random = new SecureRandom();

        @Override
        public Scheduler scheduler() {
            return threads;
        }

        @Override
        public Network network() {
            return network;
        }

        @Override
        public Observer observer() {
            return this;
        }

        @Override
        public void onKeeper(Duration delay, Runnable task) {
            keeper.after(delay, task);
        }

        @Override
        public long nowMillis() {
            return System.currentTimeMillis();
        }

        @Override
        public Seed newSeed() {
            return Seed.draw(random);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // It fails only if the node has closed.
        public void call(HostAndPort address, Bytes request, Consumer<Optional<Bytes>> then) {
            Letters.send(threads.loop(), address, request).thenAccept(then);
        }

        @Override
        public void relink(Membership member, Network.Listener listener) {
            if (member.hasLeft()) {
                network.unlink();
            } else {
                network.link(LinkConfigs.of(member), listener);
            }
            LOG.debug("{} is in epoch {}", member, member.group().epoch().number());
            faults.onNewKeys();
            watch.onMoved(member);
        }

        @Override
        public void onFollowed(PublicGroup latest) {
            watch.onFollowed(latest);
        }

        @Override
        public void warn(String what) {
            LogManager.getLogger(Party.class).warn(what);
        }

        @Override
        public void fault(int accused, String what) {
            faults.report(accused, membership().group().epoch().names().get(accused), what);
        }

        @Override
        public void event(Event event) {
            LOG.trace("Party {}: {}", membership().self(), event);
        }

        @Override
        public void crashed(Throwable cause) {
            crash(cause);
        }
    }
}
