package org.sintra.internal.node;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.group.Durability;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.link.Guests;
import org.sintra.internal.link.LinkConfig;
import org.sintra.internal.link.TcpNetwork;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.runtime.Engine;
import org.sintra.internal.runtime.Observer;
import org.sintra.internal.runtime.Recollection;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Limits;

/** One running party: an {@link Engine} on its protocol thread, linked to its peers over TCP. Thread-safe. */
public final class NodeRuntime {
    /** How long a closing node lets its peers take what they still need. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private static final Logger LOG = LogManager.getLogger(NodeRuntime.class);

    final NodeThreads threads;
    final Engine engine;

    private final Membership membership;
    private final Journal journal;
    private final TcpNetwork network;
    private final FaultLog faults;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    // Guarded by this.
    private final Map<InstanceId, Handle> handles = new LinkedHashMap<>();
    /** Those of closed channels, which must hear of the node's end for as long as the application reads them. */
    private final Set<Handle> resting = Collections.newSetFromMap(new WeakHashMap<>());

    private @Nullable Guests guests;
    private @Nullable String endReason;

    private NodeRuntime(Membership membership, Journal journal, ServerSocketChannel socket) {
        this.journal = journal;
        this.membership = membership;
        this.threads =
                new NodeThreads(membership.self(), membership.group().spec().durability(), this::crash);
        this.network = new TcpNetwork(threads.loop(), socket, linkConfig(membership));
        List<String> names = membership.group().spec().parties().stream()
                .map(PartySpec::name)
                .toList();
        this.faults = new FaultLog(names, threads::callback, System::nanoTime);
        this.engine = new Engine(
                membership.keyring(), journal, network, threads, new EngineObserver(), Limits.EARLY_BYTES_PER_PEER);
    }

    /** Starts a party on its journal and on a socket that is bound, and takes both over. */
    public static NodeRuntime start(Membership membership, Journal journal, ServerSocketChannel socket) {
        NodeRuntime runtime = new NodeRuntime(membership, journal, socket);
        runtime.threads.soon(() -> runtime.network.start(runtime.engine));
        return runtime;
    }

    public Membership membership() {
        return membership;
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

    /** Reads an instance's journal, and gives its id up if that fails. */
    <M extends Message, T extends Machine<M>> Recollection<M, T> load(Handle handle, Blueprint<M, T> blueprint) {
        int parties = membership.group().spec().parties().size();
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(
                    threads.disk().submit(() -> Recollection.load(blueprint, journal, parties))));
        } catch (RejectedExecutionException e) {
            throw handle.closedException("the node is closed");
        } catch (ExecutionException e) {
            forget(handle.id());
            Throwable cause = requireNonNull(e.getCause());
            throw cause instanceof IOException damage
                    ? new UncheckedIOException(damage.getMessage(), damage)
                    : new IllegalStateException(cause.getMessage(), cause);
        }
    }

    /** Stops a durable party for good: it has found proof that its journal lacks things that it said. */
    void stopIfDurable(InstanceId id) {
        if (membership.group().spec().durability() == Durability.SYNC) {
            try {
                journal.markStale();
            } catch (IOException e) {
                LOG.warn("Cannot mark the journal as stale: {}", e.getMessage());
            }
            throw new UncheckedIOException(new IOException("it lacks messages that this party has sent on " + id
                    + ", so files were lost or restored; run 'sintra rejoin' on the party's folder"));
        }
    }

    /** False from the moment that it begins to close. */
    public synchronized boolean isRunning() {
        return endReason == null;
    }

    public List<PeerReport> peers() {
        CompletableFuture<List<PeerReport>> reports = new CompletableFuture<>();
        threads.soon(() -> reports.complete(report(true)));
        CompletableFuture.anyOf(reports, stopped).join();
        return reports.isDone() ? reports.join() : report(false);
    }

    /** Completes when every peer is linked, or the time is up. */
    public CompletableFuture<Void> untilLinked(Duration limit) {
        return threads.until(() -> peerIndexes().allMatch(engine::isLinked), limit);
    }

    /** Stops the node, after a while for its peers if {@code lingers}. The future completes when its ports are free. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is in the future that is returned.
    public CompletableFuture<Void> close(boolean lingers) {
        if (beginEnd("the node is closed")) {
            threads.until(
                            () -> engine.isStopped() || !(engine.isNeeded() || engine.isWriting()),
                            lingers ? LINGER : Duration.ZERO)
                    .thenRun(this::stop);
        }
        return stopped;
    }

    private synchronized Handle forget(InstanceId id) {
        return requireNonNull(handles.remove(id));
    }

    private synchronized String endReasonOr(String otherwise) {
        return endReason == null ? otherwise : endReason;
    }

    private synchronized boolean beginEnd(String reason) {
        boolean isFirst = endReason == null;
        endReason = isFirst ? reason : endReason;
        return isFirst;
    }

    /** The node ends even if there is no memory left to say why. */
    private void crash(Throwable cause) {
        engine.stop();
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
            engine.stop();
            List<Handle> open;
            String reason;
            synchronized (this) {
                open = ImmutableList.<Handle>builder()
                        .addAll(handles.values())
                        .addAll(resting)
                        .build();
                reason = requireNonNull(endReason);
                Optional.ofNullable(guests).ifPresent(Guests::close);
            }
            open.forEach(handle -> handle.end(reason));
            network.close().whenComplete((unused, failure) -> threads.shutdown().thenRun(this::releaseJournal));
        });
    }

    private void releaseJournal() {
        try {
            journal.close();
        } catch (IOException e) {
            LOG.warn("Cannot release the journal: {}", e.getMessage());
        } finally {
            stopped.complete(null);
        }
    }

    private List<PeerReport> report(boolean isOnProtocolThread) {
        boolean hasLinks = isOnProtocolThread && !engine.isStopped();
        return peerIndexes()
                .mapToObj(peer -> hasLinks
                        ? new PeerReport(peer, engine.isLinked(peer), network.problem(peer), faults.count(peer))
                        : new PeerReport(peer, false, Optional.of("this node has stopped"), faults.count(peer)))
                .toList();
    }

    private IntStream peerIndexes() {
        return IntStream.range(0, membership.group().spec().parties().size())
                .filter(party -> party != membership.self());
    }

    private static LinkConfig linkConfig(Membership membership) {
        PublicGroup group = membership.group();
        ImmutableList<LinkConfig.Endpoint> endpoints = group.spec().parties().stream()
                .map(party -> new LinkConfig.Endpoint(party.name(), party.address()))
                .collect(toImmutableList());
        return new LinkConfig(membership.self(), group.id(), group.fingerprint(), endpoints, membership::linkKey);
    }

    private final class EngineObserver implements Observer {
        @Override
        public void fault(int party, String what) {
            faults.report(party, what);
        }

        @Override
        public void event(Event event) {
            LOG.trace("Party {}: {}", membership.self(), event);
        }

        @Override
        public void ended(InstanceId id) {
            Handle handle = forget(id);
            // The outcome comes later in this turn. Should the node crash first, nobody else would wake the callers.
            threads.soon(() -> handle.end(endReasonOr(id + " has ended")));
        }

        @Override
        public void rested(InstanceId id) {
            synchronized (NodeRuntime.this) {
                resting.add(forget(id));
            }
        }

        @Override
        public void crashed(Throwable cause) {
            crash(cause);
        }
    }
}
