package org.sintra.service.internal.replica;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.site.Courier;
import org.sintra.service.internal.snapshot.Download;
import org.sintra.service.internal.snapshot.Store;

/**
 * One party's copy of a service. It applies the channel's messages to its {@link State}, takes {@link Snapshots}, answers its
 * callers at the {@link Reception}, and fetches a snapshot when the channel has a gap.
 *
 * <p>Its driver opens the channel at the store's position, makes all calls from one thread, and calls {@link #settle} after
 * each lot of them. After an exception it must not be used again.
 */
public final class Replica {
    private final Realm realm;
    private final ReplicaSettings settings;
    private final ReplicaHost host;
    private final Store store;
    private final State state;
    private final Relay relay;
    private final Snapshots snapshots;
    private final Uploads uploads;
    private final Reception reception;

    /** The first position that it has not applied. */
    private long position;

    private @Nullable Download download;

    /** With a posting it is at one of several sites, and otherwise its group runs the service alone. */
    public Replica(
            Realm realm,
            ReplicaSettings settings,
            Logic logic,
            Store store,
            ReplicaHost host,
            Optional<Posting> posting) {
        this(
                realm,
                settings,
                posting.isPresent()
                        ? new SiteState(settings, logic, posting.get())
                        : new FlatState(realm, settings, logic),
                store,
                host);
    }

    private Replica(Realm realm, ReplicaSettings settings, State state, Store store, ReplicaHost host) {
        this.realm = realm;
        this.settings = settings;
        this.host = host;
        this.store = store;
        this.state = state;
        this.relay = new Relay(host, settings.isSecure());
        this.snapshots = new Snapshots(realm, settings, host, store, state, relay);
        this.uploads = new Uploads(store, snapshots);
        this.reception = new Reception(realm, settings, host, state, relay, uploads, this::progress);
        state.moveTo(new State.Home(realm, host, new Herald(reception, relay)));
    }

    /** Reads its latest snapshot, if it has one. */
    public void start() throws IOException {
        host.onClients(state.roster().keys());
        host.keepFrom(store.position());
        Optional<Manifest> latest = store.latest();
        if (latest.isPresent()) {
            restore(latest.get());
        }
    }

    /** It has applied the last message of its term. */
    public void endTerm() throws IOException {
        snapshots.handOver(position);
    }

    /** The replica of a later term, with this one's state. Unless this one has {@linkplain #endTerm ended} the term before, that must fetch a snapshot. */
    public Replica successor(Realm next, ReplicaHost nextHost) {
        relay.abandon();
        Replica successor = new Replica(next, settings, state, store, nextHost);
        successor.position = position;
        successor.snapshots.startFrom(position);
        return successor;
    }

    /** The parties have new keys. */
    public void onRefreshed() {
        snapshots.attest();
        if (download != null) {
            fetch(download.least());
        }
    }

    /** False while it fetches a snapshot. The driver must not read the channel then. */
    public boolean isReading() {
        return download == null;
    }

    public long position() {
        return position;
    }

    public void onDelivered(Delivered message) throws IOException {
        position = message.position() + 1;
        Entry entry = Entry.decode(message.payload()).orElse(null);
        snapshots.onApplied(message, entry);
        boolean isOwn = message.sender() == host.keyring().self();
        if (entry instanceof Bundle bundle) {
            // On a secure service, a bundle that its party could read has lost its protection.
            if (message.isRelayed() == settings.isSecure()) {
                state.apply(bundle, message, isOwn && relay.hasChecked(message));
            }
        } else if (entry != null && !message.isRelayed()) {
            onPartysWord(message, entry);
        }
        if (isOwn) {
            relay.releaseBefore(message.sequence() + 1);
        }
        reception.onAdvanced();
    }

    /**
     * The reader has nothing more to read for now. On a secure channel it may have skipped messages.
     *
     * @param ordered how many of this party's messages are known to be ordered
     */
    public void onCaughtUp(long readerPosition, long ordered) {
        position = Math.max(position, readerPosition);
        relay.releaseBefore(ordered);
    }

    /** The channel has nothing before this position any more. */
    public void onGap(long next) {
        host.warn("it lacks the messages from position " + position
                + " on, and fetches a snapshot from the other parties");
        fetch(next);
    }

    /** Only its latest snapshot keeps the channel from being trimmed up to this position. */
    public void onLogOverdue(long wanted) {
        snapshots.onLogOverdue(wanted);
    }

    public void onRoom() {
        relay.onRoom();
    }

    /** Casts this party's vote, and tells what has become of it once it has been counted. */
    public void cast(Entry.Vote vote, Consumer<Standing> then) {
        relay.cast(vote, then);
    }

    /** Present at a site. It is the same in every term. */
    public Optional<Courier> courier() {
        return state instanceof SiteState site ? Optional.of(site.courier()) : Optional.empty();
    }

    /** Likewise. */
    public Optional<String> leadingSite() {
        return state instanceof SiteState site ? Optional.of(site.leader()) : Optional.empty();
    }

    /** Where its callers are served. */
    public Reception reception() {
        return reception;
    }

    public void onPeerAnswer(int peer, Answer answer) throws IOException {
        Download current = download;
        if (current != null && current.onAnswer(peer, answer)) {
            Manifest fetched = current.target().orElseThrow();
            download = null;
            host.dialPeers(false);
            host.note(ReplicaEvent.SNAPSHOT_FETCHED);
            host.keepFrom(fetched.position());
            long next = host.seek(fetched.position());
            if (next == fetched.position()) {
                restore(fetched);
            } else {
                fetch(next);
            }
        }
    }

    public void onPeerUnlinked(int peer) {
        if (download != null) {
            download.onUnlinked(peer);
        }
    }

    /** Takes its callers' asks, and returns whether it should be called again soon. */
    public boolean settle() throws IOException {
        if (state instanceof SiteState site && isReading()) {
            site.settle();
        }
        return reception.serve();
    }

    private void onPartysWord(Delivered message, Entry entry) throws IOException {
        if (entry instanceof Entry.Vote vote) {
            state.count(vote, message);
        } else if (entry instanceof Entry.Wish wish) {
            snapshots.onWish(message, wish);
        } else if (entry instanceof Entry.Attestation attestation
                && snapshots.onAttestation(message.sender(), attestation)) {
            uploads.tidy();
        } else if (state instanceof SiteState site) {
            site.onInput(entry, message);
        }
    }

    private void restore(Manifest manifest) throws IOException {
        if (!store.read(manifest, state::read)) {
            fetch(manifest.position());
            return;
        }
        host.note(ReplicaEvent.SNAPSHOT_READ);
        position = manifest.position();
        snapshots.startFrom(position);
        uploads.tidy();
        relay.startOver();
        reception.onRosterChanged();
        reception.onRestored();
    }

    /**
     * A reader that stood still would soon hold the channel back. This party may be needed there, to order the very wishes
     * that give it a snapshot, so it has the log kept and puts the reader out of the way.
     */
    private void fetch(long least) {
        download = new Download(realm, store, least, host::sendToPeer, host::warn);
        host.keepFrom(least);
        host.seek(Long.MAX_VALUE);
        host.dialPeers(true);
    }

    private Reception.Progress progress() {
        return new Reception.Progress(position, isReading());
    }
}
