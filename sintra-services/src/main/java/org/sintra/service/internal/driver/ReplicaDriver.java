package org.sintra.service.internal.driver;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Channel;
import org.sintra.channel.GapException;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.channel.internal.lane.Tap;
import org.sintra.internal.api.Insides;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.text.Printable;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.replica.DivergedException;
import org.sintra.service.internal.replica.Logic;
import org.sintra.service.internal.replica.Posting;
import org.sintra.service.internal.replica.Replica;
import org.sintra.service.internal.replica.ReplicaSettings;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.site.Courier;
import org.sintra.service.internal.site.Passes;
import org.sintra.service.internal.site.SiteEvent;
import org.sintra.service.internal.site.SiteFolder;
import org.sintra.service.internal.site.SiteLimits;
import org.sintra.service.internal.snapshot.Store;
import org.sintra.service.internal.tls.Gateway;

/**
 * Runs a service on a node: on a thread of its own, over a channel, behind the node's {@link Gateway}. Each term has a {@link
 * Replica} of its own, which takes the state over from the one before.
 */
public final class ReplicaDriver {
    /** After so many messages, the callers have their turn. */
    private static final int MESSAGES_PER_TURN = 32;

    private static final Logger LOG = LogManager.getLogger(ReplicaDriver.class);

    private final NodeRuntime runtime;

    /** In the latest epoch that the node knows of. */
    private final Realm latest;

    private final Gateway gateway;
    private final Channel channel;
    private final Tap tap;

    private final ReplicaThread thread;
    private final Post.Fixtures fixtures;
    private final Runnable epochListener;
    private final Optional<Embassy> embassy;
    private final Optional<Passes> passes;
    private final CompletableFuture<String> stopped = new CompletableFuture<>();
    private volatile Map<String, Key> clients = Map.of();
    private volatile Set<Key> clientKeys = Set.of();

    // Used on the replica's thread alone.
    private Post post;
    private boolean isOpen;
    private OptionalLong endAtStart = OptionalLong.empty();

    private ReplicaDriver(
            Node node,
            Realm latest,
            Gateway gateway,
            boolean isSecure,
            Logic logic,
            Signer signer,
            Optional<Atlas> sites)
            throws IOException {
        this.runtime = Insides.of(node, NodeRuntime.class);
        this.latest = latest;
        this.gateway = gateway;
        Optional<SiteFolder> folder = Optional.empty();
        if (sites.isPresent()) {
            folder = Optional.of(SiteFolder.claim(runtime.disk(), latest, sites.get()));
        } else {
            SiteFolder.checkUnclaimed(runtime.disk(), latest);
        }
        this.embassy = sites.map(atlas -> new Embassy(runtime, gateway, latest, atlas));
        this.passes = sites.map(Passes::new);
        Optional<Posting> posting = folder.map(claimed ->
                new Posting(sites.orElseThrow(), SiteLimits.USUAL, claimed, embassy.orElseThrow(), this::onSiteEvent));
        Store store = Store.open(runtime.disk(), latest, what -> Post.warn(latest, what));
        String id = latest.id().name();
        this.channel = isSecure
                ? new SecureAtomicChannel(node, id, store.position())
                : new AtomicChannel(node, id, store.position());
        this.tap = Insides.of(channel, Tap.class);

        this.thread = new ReplicaThread("sintra-" + node.index() + "-service", this::work, this::onFailure);
        this.fixtures = new Post.Fixtures(runtime, gateway, channel, tap, thread, signer, this::onClients);
        this.epochListener = () -> thread.post(this::onEpoch);
        Realm realm = realmOf(latest.terms().at(store.position()));
        ReplicaSettings settings =
                new ReplicaSettings(isSecure, realm.group().spec().retentionBytes());
        this.post = new Post(realm, fixtures, host -> new Replica(realm, settings, logic, store, host, posting));
    }

    /** Throws as a channel's constructor does. Without sites, this group runs the service alone. */
    public static ReplicaDriver start(
            Node node, String id, boolean isSecure, Logic logic, Signer signer, Map<String, PublicGroup> sites) {
        NodeRuntime runtime = Insides.of(node, NodeRuntime.class);
        Realm realm = new Realm(runtime.epochs().latest(), id);
        Optional<Atlas> atlas = sites.isEmpty() ? Optional.empty() : Optional.of(new Atlas(sites, realm));
        Gateway gateway = runtime.guests(
                Gateway.class,
                () -> new Gateway(node.index(), runtime.membership().signingKey()),
                ClosedException::new);
        checkState(gateway.reserve(id), "the %s has been started on this node", realm);
        ReplicaDriver driver;
        try {
            driver = new ReplicaDriver(node, realm, gateway, isSecure, logic, signer, atlas);
        } catch (IOException | RuntimeException e) {
            gateway.unreserve(id);
            throw e instanceof IOException failure
                    ? new UncheckedIOException(failure.getMessage(), failure)
                    : (RuntimeException) e;
        }
        driver.begin();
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
        thread.post(() -> post.replica.cast(vote, then));
    }

    /** The channel of a party that has left is closed, and its replica goes on serving its last snapshot. */
    @SuppressWarnings("FutureReturnValueIgnored") // The end is reported by the replica's thread.
    private void begin() {
        thread.post(post.replica::start);
        runtime.epochs().addListener(epochListener);
        epochListener.run();
        tap.watch(thread::wake);
        runtime.whenStopped().thenAccept(this::stop);
        channel.waitDoneAsync().whenComplete((closed, failure) -> {
            if (failure != null || !runtime.membership().hasLeft()) {
                stop(
                        failure == null
                                ? "its channel has closed"
                                : String.valueOf(
                                        Throwables.getRootCause(failure).getMessage()));
            }
        });
    }

    private void stop(String reason) {
        thread.post(() -> {
            throw new ClosedException(reason);
        });
    }

    /** Every caller must prove its key again, and check this party's. */
    private void onEpoch() throws IOException {
        latest.renew(runtime.epochs().latest());
        post.realm.renew(latest.terms().groupOf(post.term()));
        gateway.renew(runtime.membership().signingKey());
        closeDoor();
        if (!post.replica.isReading() && post.term() < latest.terms().latest()) {
            fetch(0);
        } else {
            post.replica.onRefreshed();
        }
    }

    private void onClients(Map<String, Key> now) {
        clients = now;
        clientKeys = Set.copyOf(now.values());
    }

    private boolean work() throws IOException {
        int read = 0;
        endTermIfDue();
        while (read < MESSAGES_PER_TURN && post.replica.isReading() && !isArchive() && readNext()) {
            read++;
        }
        endTermIfDue();
        if (post.replica.isReading()) {
            tap.overdueUpTo().ifPresent(post.replica::onLogOverdue);
        }
        openIfDue();
        return post.replica.settle() || read == MESSAGES_PER_TURN;
    }

    /** Whether it is past the end of its party's membership. */
    private boolean isArchive() {
        Membership member = runtime.membership();
        return member.hasLeft() && post.term() > member.group().epoch().term();
    }

    private boolean readNext() throws IOException {
        Optional<Delivered> next;
        long reached = tap.position();
        try {
            next = tap.poll();
        } catch (GapException gap) {
            fetch(gap.nextAvailable());
            return false;
        } catch (ClosedException e) {
            // The channel closes a moment before the node says that the party has left.
            catchUpTo(tap.position());
            return false;
        }
        if (next.isEmpty()) {
            catchUpTo(reached);
            return false;
        }
        if (next.get().term() != post.term()) {
            latest.renew(runtime.epochs().latest());
            catchUpTo(next.get().position());
        }
        post.replica.onDelivered(next.get());
        return true;
    }

    /** The reader has passed all before this position, which on a secure channel may hold no message. */
    private void catchUpTo(long position) throws IOException {
        for (long term = latest.terms().at(position); post.term() < term; endTermIfDue()) {
            post.replica.onCaughtUp(latest.terms().startOf(latest.terms().after(post.term())), 0);
        }
        post.replica.onCaughtUp(position, channel.canReceive() ? 0 : post.ordered());
    }

    private void endTermIfDue() throws IOException {
        while (post.replica.isReading() && latest.terms().at(post.replica.position()) > post.term()) {
            post.replica.endTerm();
            moveTo(latest.terms().after(post.term()));
        }
    }

    /** Only the parties of the latest term are asked, so only a snapshot of that will do. */
    private void fetch(long least) {
        latest.renew(runtime.epochs().latest());
        long term = latest.terms().latest();
        if (post.term() < term) {
            moveTo(term);
        }
        post.replica.onGap(Math.max(least, latest.terms().startOf(term)));
    }

    private void moveTo(long term) {
        closeDoor();
        Post old = post;
        old.end();
        Realm realm = realmOf(term);
        post = new Post(realm, fixtures, host -> old.replica.successor(realm, host));
    }

    private Realm realmOf(long term) {
        return new Realm(latest.terms().groupOf(term), latest.id().name());
    }

    /** Until it has read its own log again, it would turn away the clients that were admitted there. */
    private void openIfDue() {
        endAtStart = endAtStart.isPresent() ? endAtStart : tap.end();
        boolean isUpToDate = post.term() == latest.terms().latest()
                && (post.replica.position() >= endAtStart.orElse(Long.MAX_VALUE) || !post.replica.isReading());
        if (!isOpen && isUpToDate) {
            isOpen = true;
            Set<Key> parties = Set.copyOf(post.realm.partyKeys());
            gateway.serve(
                    latest.id().name(),
                    new Entrance(
                            thread,
                            post.replica.reception(),
                            key -> parties.contains(key) || clientKeys.contains(key),
                            passes));
            if (post.isLive()) {
                post.replica
                        .courier()
                        .ifPresent(courier -> embassy.orElseThrow().open(courier, thread));
            }
        }
    }

    private void closeDoor() {
        if (isOpen) {
            isOpen = false;
            closeEmbassy();
            gateway.evict(latest.id().name());
            post.replica.reception().dismissAll();
        }
    }

    private void closeEmbassy() {
        post.replica.courier().ifPresent(Courier::stop);
        embassy.ifPresent(Embassy::close);
    }

    /** What it reads again after a restart is no news. */
    private void onSiteEvent(SiteEvent event) {
        if (isOpen && event == SiteEvent.VIEW_CHANGED) {
            Post.warn(
                    latest,
                    "the lead passes to the site "
                            + Printable.quoted(post.replica.leadingSite().orElseThrow()));
        } else if (isOpen && event == SiteEvent.SNAPSHOT_IMPORTED) {
            Post.warn(latest, "its site was far behind, and has taken a snapshot from the leading site");
        } else {
            LOG.debug("The replica of the {}: {}", latest, event);
        }
    }

    private void onFailure(Throwable cause) {
        String reason = "the replica of the " + latest + " has stopped: " + explain(cause);
        try {
            if (cause instanceof DivergedException || cause instanceof IOException) {
                LOG.log(runtime.isRunning() ? Level.ERROR : Level.DEBUG, "{}", reason);
            } else if (!(cause instanceof ClosedException)) {
                LOG.error(reason, cause);
            }
            runtime.epochs().removeListener(epochListener);
            gateway.evict(latest.id().name());
            post.end();
            closeEmbassy();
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
}
