package org.sintra.service.internal.replica;

import com.google.common.math.LongMath;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Stamped;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.snapshot.Store;

/**
 * Agrees on where snapshots are taken, and has them certified. It all goes through the channel.
 *
 * <ol>
 *   <li>A replica wishes for a snapshot when much has been ordered since the last, when the log is overdue to be trimmed,
 *       or when a peer needs one. It never does while one awaits its certificate.
 *   <li>All take one right after the wish that is the t+1st, and attest to its digest.
 *   <li>The first t+1 attestations of one epoch that agree are its certificate. From then on the log before it may go.
 * </ol>
 */
final class Snapshots {
    /** What each message counts for on top of its size: the slot that it may have cost, and the time to apply it again. */
    private static final int MESSAGE_OVERHEAD_BYTES = 1 << 10;

    /** The first snapshots come early, and ever further apart, so that a machine that is not deterministic soon shows. */
    private static final int FIRST_INTERVAL_BYTES = 16 << 10;

    /** The log reaches back this many intervals, which gives a party time to fetch a snapshot and go on from it. */
    private static final int INTERVALS_PER_RETENTION = 4;

    /** After any snapshot, none is taken for a peer while the disk could write this one many times over. */
    private static final long REST_NANOS_PER_BYTE = 20;

    private static final Duration LEAST_REST = Duration.ofMillis(200);

    private final Realm realm;
    private final ReplicaSettings settings;
    private final ReplicaHost host;
    private final Store store;
    private final State state;
    private final Relay relay;
    private final Map<Integer, Entry.Attestation> attestations = new TreeMap<>();
    /** For each party, the epoch that its latest attestation names. */
    private final Map<Integer, Long> attesters = new HashMap<>();

    private PartySet wishes = PartySet.EMPTY;

    /** The position of the last snapshot that was agreed on. */
    private long latest;

    /** This replica's snapshot there, until it is certified. */
    private @Nullable Manifest uncertified;

    private long bytesSince;
    /** How many more wishes and attestations count for nothing. */
    private int excused;

    private boolean hasWished;
    /** The rests that have begun and not ended. */
    private int rests;

    /** The position after the last message. */
    private long appliedEnd;

    Snapshots(Realm realm, ReplicaSettings settings, ReplicaHost host, Store store, State state, Relay relay) {
        this.realm = realm;
        this.settings = settings;
        this.host = host;
        this.store = store;
        this.state = state;
        this.relay = relay;
    }

    /** The replica's state is that of the snapshot at this position. */
    void startFrom(long position) {
        latest = position;
        appliedEnd = position;
        uncertified = null;
        attestations.clear();
        attesters.clear();
        wishes = PartySet.EMPTY;
        bytesSince = 0;
        excused = 2 * realm.parties();
        hasWished = false;
    }

    /** The position of the snapshot that awaits its certificate, or else of the latest. */
    long latest() {
        return latest;
    }

    /** A snapshot's own wishes and attestations do not count, or it would bring on the next, and that one another. */
    void onApplied(Delivered message, @Nullable Entry entry) {
        appliedEnd = message.position() + 1;
        if (excused > 0 && (entry instanceof Entry.Wish || entry instanceof Entry.Attestation)) {
            excused--;
            return;
        }
        bytesSince += message.payload().size() + MESSAGE_OVERHEAD_BYTES;
        long grown = Math.max(LongMath.saturatedMultiply(latest, MESSAGE_OVERHEAD_BYTES), latestSize());
        if (bytesSince
                >= Math.min(
                        Math.max(grown, FIRST_INTERVAL_BYTES), settings.retentionBytes() / INTERVALS_PER_RETENTION)) {
            wish();
        }
    }

    /** Empty batches and ciphertexts that are skipped fill the log too, although no message follows. */
    void onLogOverdue(long wanted) {
        if (bytesSince > 0 || wanted >= appliedEnd) {
            wish();
        }
    }

    private void wish() {
        if (uncertified == null && !hasWished) {
            hasWished = true;
            relay.say(new Entry.Wish(latest));
        }
    }

    /** A faulty peer may ask without end, so this has a pace. */
    void wishForPeer() {
        if (uncertified == null && !hasWished && rests == 0) {
            host.note(ReplicaEvent.SNAPSHOT_FOR_PEER);
            wish();
        }
    }

    void onWish(Delivered message, Entry.Wish wish) throws IOException {
        wishes = wish.after() == latest ? wishes.with(message.sender()) : wishes;
        if (wishes.size() == realm.quorums().oneHonest()) {
            startFrom(message.position() + 1);
            uncertified = store.write(latest, settings.chunkBytes(), state::write);
            attest();
        }
    }

    /** A certificate's signatures are all of one epoch, so it attests again after a refresh. */
    void attest() {
        if (uncertified != null) {
            relay.say(new Entry.Attestation(
                    latest, uncertified.digest(), host.keyring().sign(realm.snapshot(latest, uncertified.digest()))));
        }
    }

    /** Takes the snapshot that a term ends with, which its channel can no longer certify. One that is there has the same bytes. */
    void handOver(long position) throws IOException {
        if (position > store.position()) {
            store.certify(
                    uncertified != null && latest == position
                            ? uncertified
                            : store.write(position, settings.chunkBytes(), state::write));
            host.keepFrom(position);
        }
    }

    /** Returns whether that has certified this replica's snapshot. */
    boolean onAttestation(int party, Entry.Attestation attestation) throws IOException {
        Manifest own = uncertified;
        long epoch = Math.min(
                Stamped.epochOf(attestation.signature()),
                host.keyring().verifier().epoch());
        if (own == null || attestation.position() != latest || attesters.getOrDefault(party, -2L) >= epoch) {
            return false;
        }
        attesters.put(party, epoch);
        if (host.keyring()
                .verifier()
                .verifySignature(party, realm.snapshot(latest, attestation.digest()), attestation.signature())) {
            attestations.put(party, attestation);
        }
        checkNotDiverged(own.digest(), attestation.digest());
        List<Manifest.Signature> agreeing = signaturesOn(own.digest()).stream()
                .filter(signature -> Stamped.epochOf(signature.bytes()) == epoch)
                .toList();
        if (agreeing.size() < realm.quorums().oneHonest()) {
            return false;
        }
        store.certify(own.signedBy(agreeing));
        uncertified = null;
        host.keepFrom(latest);
        host.note(ReplicaEvent.SNAPSHOT_CERTIFIED);
        rests++;
        host.after(LEAST_REST.plusNanos(own.size() * REST_NANOS_PER_BYTE), () -> rests--);
        return true;
    }

    /** It has if another digest is certified, or if so many differ that its own no longer can be. */
    private void checkNotDiverged(Hash own, Hash other) {
        int differing = attestations.size() - signaturesOn(own).size();
        if ((!other.equals(own) && signaturesOn(other).size() >= realm.quorums().oneHonest())
                || differing >= realm.quorums().allButFaulty()) {
            throw new DivergedException(latest, differing);
        }
    }

    private List<Manifest.Signature> signaturesOn(Hash digest) {
        return attestations.entrySet().stream()
                .filter(each -> each.getValue().digest().equals(digest))
                .map(each ->
                        new Manifest.Signature(each.getKey(), each.getValue().signature()))
                .toList();
    }

    private long latestSize() {
        return store.latest().map(Manifest::size).orElse(0L);
    }
}
