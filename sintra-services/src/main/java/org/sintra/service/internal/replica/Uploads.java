package org.sintra.service.internal.replica;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.snapshot.Store;

/** Serves snapshots to the parties that need one. Each party can have one snapshot kept for it while it is linked. */
final class Uploads {
    private final Store store;
    private final Snapshots snapshots;
    private final Map<Integer, Long> leases = new HashMap<>();

    Uploads(Store store, Snapshots snapshots) {
        this.store = store;
        this.snapshots = snapshots;
    }

    /** Empty until it has a snapshot that is late enough. It wishes for one if the replica has come so far. */
    Optional<Answer> offer(int party, long least, long reached) throws IOException {
        if (store.position() < least && least <= reached) {
            snapshots.wishForPeer();
        }
        return offer(party, least);
    }

    private Optional<Answer> offer(int party, long least) throws IOException {
        Optional<Manifest> latest = store.latest().filter(manifest -> manifest.position() >= least);
        if (latest.isPresent()) {
            lease(party, latest.get());
        }
        return latest.map(Answer.Offer::new);
    }

    /** Empty until it has that snapshot or a later one. A chunk that is damaged is answered with no bytes, and the peer turns to the others. */
    Optional<Answer> chunk(int party, Ask.FetchChunk fetch) throws IOException {
        Optional<Manifest> wanted = store.find(fetch.position());
        if (wanted.isEmpty()) {
            return offer(party, fetch.position());
        }
        lease(party, wanted.get());
        Optional<Bytes> bytes = fetch.index() < wanted.get().chunks().size()
                ? store.readChunk(wanted.get(), fetch.index())
                : Optional.empty();
        return Optional.of(new Answer.Chunk(fetch.position(), fetch.index(), bytes.orElse(Bytes.EMPTY)));
    }

    void release(int party) throws IOException {
        if (leases.remove(party) != null) {
            tidy();
        }
    }

    /** Deletes the snapshots that nobody needs. */
    void tidy() throws IOException {
        store.keepLatestAnd(ImmutableSet.<Long>builder()
                .addAll(leases.values())
                .add(snapshots.latest())
                .build());
    }

    private void lease(int party, Manifest manifest) throws IOException {
        Long before = leases.put(party, manifest.position());
        if (before != null && before != manifest.position()) {
            tidy();
        }
    }
}
