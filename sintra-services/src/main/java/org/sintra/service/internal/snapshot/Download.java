package org.sintra.service.internal.snapshot;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Source;

/**
 * Fetches a certified snapshot from all the peers at once. It needs no timer, and no t peers can hold it up.
 *
 * <ol>
 *   <li>It takes the first certified snapshot that is offered, or one that t+1 peers have handed over, and keeps the chunks of that which an earlier attempt has left.
 *   <li>Each peer is asked for a few chunks at a time. When none is left to ask for, it is asked for those that others owe.
 *   <li>Once t+1 peers have offered later ones, the honest peers may have let go of it, and it turns to the latest.
 * </ol>
 */
public final class Download {
    private static final int CHUNKS_PER_PEER = 2;

    /** Sends to a peer that is linked. */
    @FunctionalInterface
    public interface Outlet {
        void send(int peer, Ask ask);
    }

    private final Realm realm;
    private final Store store;
    private final long least;
    private final Outlet outlet;
    private final Consumer<String> warnings;
    private final Map<Integer, Manifest> offers = new TreeMap<>();

    /** For each linked peer, the chunks that it has been asked for. */
    private final Map<Integer, Set<Integer>> owed = new TreeMap<>();

    private final BitSet missing = new BitSet();
    private final Set<Integer> liars = new HashSet<>();
    private @Nullable Manifest target;

    /** Looks for a snapshot at the position {@code least} or later. */
    public Download(Realm realm, Store store, long least, Outlet outlet, Consumer<String> warnings) {
        this.realm = realm;
        this.store = store;
        this.least = least;
        this.outlet = outlet;
        this.warnings = warnings;
    }

    public long least() {
        return least;
    }

    public Optional<Manifest> target() {
        return Optional.ofNullable(target);
    }

    public void onUnlinked(int peer) {
        owed.remove(peer);
    }

    /** Returns true once the target is in the store. */
    public boolean onAnswer(int peer, Answer answer) throws IOException {
        if (liars.contains(peer)) {
            return false;
        }
        if (owed.putIfAbsent(peer, new HashSet<>()) == null && target == null) {
            outlet.send(peer, new Ask.FetchOffer(least));
        }
        if (answer instanceof Answer.Offer offer) {
            onOffer(peer, offer.manifest());
        } else if (answer instanceof Answer.Chunk chunk) {
            onChunk(peer, chunk);
        }
        if (target != null && missing.isEmpty()) {
            store.finishIncoming(target);
            return true;
        }
        owed.keySet().forEach(this::askForMore);
        return false;
    }

    private void onOffer(int peer, Manifest offer) throws IOException {
        Manifest earlier = offers.get(peer);
        if (offer.position() < least || (earlier != null && offer.position() <= earlier.position())) {
            return;
        }
        if (!offer.isCertified(realm) && !offer.isHandedOver(realm)) {
            distrust(peer, "offered a snapshot that is not certified");
            return;
        }
        offers.put(peer, offer);
        if (target == null || includesHonest(this::hasMovedOn)) {
            Optional<Manifest> best =
                    offers.values().stream().filter(this::isGenuine).max(Comparator.comparingLong(Manifest::position));
            if (best.isPresent() && (target == null || best.get().position() > target.position())) {
                aimAt(best.get());
            }
        }
    }

    private boolean isGenuine(Manifest offer) {
        // Parties that have left keep their own keys, and count for nothing beyond the end of their term.
        return offer.signingTerm(realm) >= realm.terms().at(offer.position())
                || includesHonest(peer -> offer.equals(offers.get(peer)));
    }

    /** Whether more than t parties of this term pass a test, or of the one before. */
    private boolean includesHonest(IntPredicate test) {
        List<Source> passing = offers.keySet().stream()
                .filter(test::test)
                .map(realm.sources()::get)
                .toList();
        return passing.stream().filter(Source::isMember).count()
                        >= realm.quorums().oneHonest()
                || realm.group()
                        .keys()
                        .lineage()
                        .handover()
                        .filter(change ->
                                passing.stream().filter(Source::wasMember).count()
                                        >= change.former().quorums().oneHonest())
                        .isPresent();
    }

    private void aimAt(Manifest manifest) throws IOException {
        target = manifest;
        owed.values().forEach(Set::clear);
        missing.clear();
        try (Disk.OpenFile file = store.openIncoming()) {
            for (int index = 0; index < manifest.chunks().size(); index++) {
                long offset = manifest.offsetOf(index);
                missing.set(
                        index,
                        offset >= file.size()
                                || !manifest.isChunk(index, Bytes.wrap(file.read(offset, manifest.sizeOf(index)))));
            }
        }
    }

    private void onChunk(int peer, Answer.Chunk chunk) throws IOException {
        if (target == null
                || chunk.position() != target.position()
                || !requireNonNull(owed.get(peer)).remove(chunk.index())
                || !missing.get(chunk.index())) {
            return;
        }
        if (!target.isChunk(chunk.index(), chunk.bytes())) {
            distrust(peer, "sent a chunk that is not the snapshot's");
            return;
        }
        try (Disk.OpenFile file = store.openIncoming()) {
            file.write(target.offsetOf(chunk.index()), chunk.bytes().unwrap());
        }
        missing.clear(chunk.index());
    }

    private void askForMore(int peer) {
        Set<Integer> own = requireNonNull(owed.get(peer));
        while (target != null && own.size() < CHUNKS_PER_PEER && !hasMovedOn(peer)) {
            OptionalInt next = missing.stream()
                    .filter(index -> owed.values().stream().noneMatch(each -> each.contains(index)))
                    .findFirst();
            OptionalInt index = next.isPresent()
                    ? next
                    : missing.stream().filter(each -> !own.contains(each)).findFirst();
            if (index.isEmpty()) {
                return;
            }
            own.add(index.getAsInt());
            outlet.send(peer, new Ask.FetchChunk(target.position(), index.getAsInt()));
        }
    }

    private boolean hasMovedOn(int peer) {
        Manifest offer = offers.get(peer);
        return target != null && offer != null && offer.position() > target.position();
    }

    private void distrust(int peer, String what) {
        liars.add(peer);
        owed.remove(peer);
        warnings.accept(Printable.quoted(realm.sources().get(peer).name()) + " " + what + ", and is asked no more");
    }
}
