package org.sintra.internal.runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Traffic;

/** Moves packets from the outboxes to the links, as fast as each link takes them. Instances take turns. */
final class Transmitter {
    /** One outbox's packets for one link. */
    interface Source {
        @Nullable
        Packet nextPacket();
    }

    private final Network network;
    private final List<Link> links = new ArrayList<>();

    /** For each link that is up, the sources that may have a packet, the next in turn first. */
    private final Map<Link, Set<Source>> waiting = new LinkedHashMap<>();

    Transmitter(Network network, int self, int parties) {
        this.network = network;
        for (int peer = 0; peer < parties; peer++) {
            for (Traffic traffic : Traffic.values()) {
                if (peer != self) {
                    links.add(new Link(peer, traffic));
                }
            }
        }
    }

    List<Link> links() {
        return links;
    }

    void linkUp(Link link) {
        waiting.put(link, new LinkedHashSet<>());
    }

    void linkDown(Link link) {
        waiting.remove(link);
    }

    boolean isUp(Link link) {
        return waiting.containsKey(link);
    }

    void wake(Link link, Source source) {
        Set<Source> sources = waiting.get(link);
        if (sources != null) {
            sources.add(source);
        }
    }

    boolean isWaiting(Link link, Source source) {
        return waiting.getOrDefault(link, Set.of()).contains(source);
    }

    /** Returns whether the source was waiting. */
    boolean cancel(Link link, Source source) {
        Set<Source> sources = waiting.get(link);
        return sources != null && sources.remove(source);
    }

    /** Sends what is waiting for the link, and tells whether it could take more. */
    boolean isWritable(Link link) {
        Set<Source> sources = waiting.get(link);
        if (sources != null && !sources.isEmpty()) {
            transmit(link, sources);
            network.flush();
        }
        return network.isWritable(link);
    }

    boolean hasWork() {
        for (Map.Entry<Link, Set<Source>> entry : waiting.entrySet()) {
            if (!entry.getValue().isEmpty() && network.isWritable(entry.getKey())) {
                return true;
            }
        }
        return false;
    }

    void transmit() {
        waiting.forEach(this::transmit);
        network.flush();
    }

    private void transmit(Link link, Set<Source> sources) {
        while (!sources.isEmpty() && network.isWritable(link)) {
            Source source = sources.iterator().next();
            sources.remove(source);
            Packet packet = source.nextPacket();
            if (packet != null) {
                network.send(link, packet);
                sources.add(source);
            }
        }
    }
}
