package org.sintra.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Limits;

/**
 * Holds the messages for instances and steps that are not open yet, within a budget for each peer. When a peer's budget
 * is spent, its oldest message goes, so what it sent to an instance that never opens cannot block the rest for good.
 */
final class EarlyMessages {
    /** A message that is still early after so many offers goes too, or it could cost time at every step for good. */
    private static final int MAX_OFFERS = 256;

    /** Told of each message that had to go, so that it can be asked for again. */
    @FunctionalInterface
    interface DropListener {
        void dropped(InstanceId id, Link link, boolean isLive);
    }

    /** The means to offer a message to its machine again. */
    @FunctionalInterface
    interface Offer {
        Receipt again();
    }

    private static final class Held {
        final InstanceId id;
        final Link link;
        final int cost;
        final boolean isLive;
        final Offer offer;
        int offers;

        Held(InstanceId id, Link link, int cost, boolean isLive, Offer offer) {
            this.id = id;
            this.link = link;
            this.cost = cost;
            this.isLive = isLive;
            this.offer = offer;
        }
    }

    private final long budgetBytes;
    private final DropListener dropListener;
    private final Map<InstanceId, Set<Held>> byInstance = new HashMap<>();
    private final List<Set<Held>> byPeer = new ArrayList<>();
    private final long[] spentBytes;

    EarlyMessages(int parties, long budgetBytes, DropListener dropListener) {
        this.budgetBytes = budgetBytes;
        this.dropListener = dropListener;
        this.spentBytes = new long[parties];
        for (int peer = 0; peer < parties; peer++) {
            byPeer.add(new LinkedHashSet<>());
        }
    }

    /** Holds a packet that has not been decoded. */
    void hold(InstanceId id, Link link, int packetBytes, Offer offer) {
        hold(new Held(id, link, packetBytes + Limits.EARLY_OVERHEAD_BYTES, false, offer));
    }

    void hold(InstanceId id, Link link, int packetBytes, Message message, Offer offer) {
        int cost = packetBytes + message.overheadBytes() + Limits.EARLY_OVERHEAD_BYTES;
        hold(new Held(id, link, cost, message.isLive(), offer));
    }

    private void hold(Held held) {
        Link link = held.link;
        Set<Held> ofPeer = byPeer.get(link.peer());
        ofPeer.add(held);
        byInstance.computeIfAbsent(held.id, unused -> new LinkedHashSet<>()).add(held);
        spentBytes[link.peer()] += held.cost;
        while (spentBytes[link.peer()] > budgetBytes) {
            drop(ofPeer.iterator().next());
        }
    }

    /** Offers an instance's messages again, in the order in which they came, and keeps those that are still early. */
    void offerAgain(InstanceId id) {
        for (Held held : heldFor(id)) {
            if (!byPeer.get(held.link.peer()).contains(held)) {
                continue;
            }
            if (held.offer.again() == Receipt.DONE) {
                release(held);
            } else if (++held.offers == MAX_OFFERS) {
                drop(held);
            }
        }
    }

    /** Gives up an instance's messages, then offers each one last time. */
    void handOver(InstanceId id) {
        List<Held> all = heldFor(id);
        all.forEach(this::release);
        all.forEach(held -> held.offer.again());
    }

    void discard(InstanceId id) {
        heldFor(id).forEach(this::release);
    }

    long spentBytes(int peer) {
        return spentBytes[peer];
    }

    private List<Held> heldFor(InstanceId id) {
        return List.copyOf(byInstance.getOrDefault(id, Set.of()));
    }

    private void drop(Held held) {
        release(held);
        dropListener.dropped(held.id, held.link, held.isLive);
    }

    private void release(Held held) {
        if (byPeer.get(held.link.peer()).remove(held)) {
            spentBytes[held.link.peer()] -= held.cost;
            Set<Held> ofInstance = requireNonNull(byInstance.get(held.id));
            ofInstance.remove(held);
            if (ofInstance.isEmpty()) {
                byInstance.remove(held.id);
            }
        }
    }
}
