package org.sintra.service.internal.replica;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Standing;

/**
 * Gets bundles and this party's own entries onto the channel. A bundle counts against its client's share until this replica
 * has applied it, so that nobody can pile up a backlog for the others to wait behind.
 */
final class Relay {
    private static final int CLIENT_BYTES = 1 << 20;
    private static final int CLIENT_BUNDLES = 16;
    private static final int TOTAL_BYTES = 4 << 20;
    private static final int TOTAL_BUNDLES = 512;

    private record Sent(long sequence, Key client, Bytes bundle) {}

    /** An entry of this party's own. Only a vote has a standing. */
    private record Word(Entry entry, Consumer<Standing> then) {}

    private final ReplicaHost host;
    private final boolean isSecure;
    private final Deque<Sent> underWay = new ArrayDeque<>();
    private final Multiset<Key> bundlesOf = HashMultiset.create();
    private final Multiset<Key> bytesOf = HashMultiset.create();
    private final Deque<Word> unsent = new ArrayDeque<>();

    /** This party's votes that have been sent and not yet counted, by sequence number. */
    private final Map<Long, Word> uncounted = new TreeMap<>();

    private boolean isCongested;

    Relay(ReplicaHost host, boolean isSecure) {
        this.host = host;
        this.isSecure = isSecure;
    }

    boolean hasRoomFor(Key client) {
        return !isCongested
                && underWay.size() < TOTAL_BUNDLES
                && bytesOf.size() < TOTAL_BYTES
                && bundlesOf.count(client) < CLIENT_BUNDLES
                && bytesOf.count(client) < CLIENT_BYTES;
    }

    /** Returns false if the channel is congested. Unless it is encrypted, the caller has checked the bundle's signature. */
    boolean pass(Key client, Bytes bundle) {
        OptionalLong sequence = submit(bundle, isSecure);
        sequence.ifPresent(number -> {
            underWay.add(new Sent(number, client, bundle));
            bundlesOf.add(client);
            bytesOf.add(client, bundle.size());
        });
        return sequence.isPresent();
    }

    /** Sends a wish, an attestation or a tick as soon as there is room, in place of an earlier one that is still waiting. */
    void say(Entry entry) {
        unsent.removeIf(earlier -> earlier.entry().getClass() == entry.getClass());
        unsent.add(new Word(entry, standing -> {}));
        onRoom();
    }

    void cast(Entry.Vote vote, Consumer<Standing> then) {
        unsent.add(new Word(vote, then));
        onRoom();
    }

    void onCounted(long sequence, Standing standing) {
        Optional.ofNullable(uncounted.remove(sequence))
                .ifPresent(vote -> vote.then().accept(standing));
    }

    void onRoom() {
        isCongested = false;
        while (!unsent.isEmpty() && !isCongested) {
            submit(unsent.getFirst().entry().encode(), false).ifPresent(sequence -> {
                Word word = unsent.removeFirst();
                if (word.entry() instanceof Entry.Vote) {
                    uncounted.put(sequence, word);
                }
            });
        }
    }

    /** A snapshot has taken the replica past messages that it will never see. A vote that it cast again could undo a later one. */
    void startOver() {
        releaseBefore(Long.MAX_VALUE);
        forgetVotes();
    }

    /** They may have been counted unseen. */
    void forgetVotes() {
        uncounted.values().forEach(vote -> vote.then().accept(Standing.UNKNOWN));
        uncounted.clear();
    }

    /** Its term is over. */
    void abandon() {
        startOver();
        unsent.forEach(word -> word.then().accept(Standing.UNKNOWN));
        unsent.clear();
    }

    /** Whether a message of this party's lane is a bundle that it has checked. */
    boolean hasChecked(Delivered own) {
        Sent oldest = underWay.peekFirst();
        return !isSecure && oldest != null && oldest.bundle().equals(own.payload());
    }

    /** The replica is past this party's messages below a sequence number. */
    void releaseBefore(long sequence) {
        while (!underWay.isEmpty() && underWay.getFirst().sequence() < sequence) {
            Sent done = underWay.removeFirst();
            bundlesOf.remove(done.client());
            bytesOf.remove(done.client(), done.bundle().size());
        }
    }

    private OptionalLong submit(Bytes message, boolean isCiphertext) {
        OptionalLong sequence = host.submit(message, isCiphertext);
        isCongested = sequence.isEmpty();
        return sequence;
    }
}
