package org.sintra.internal.link;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import java.net.InetAddress;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The callers whose handshake is not finished. Strangers share a fixed number of seats, and each peer has one of its
 * own, which only a hello under its key that is newer than all before can take.
 */
public final class Lobby<T> {
    private final Map<T, InetAddress> strangers = new LinkedHashMap<>();
    private final Multiset<InetAddress> seatsByHost = HashMultiset.create();
    private final BiMap<Integer, T> reserved = HashBiMap.create();
    private final Map<Integer, Long> newestStamps = new HashMap<>();
    private final Consumer<T> evict;

    public Lobby(Consumer<T> evict) {
        this.evict = evict;
    }

    /** There is always room for a newcomer: the host that holds the most seats loses its oldest. */
    public void enter(T caller, InetAddress host) {
        strangers.put(caller, host);
        seatsByHost.add(host);
        if (strangers.size() > LinkLimits.LOBBY_SEATS) {
            showOut(Collections.max(strangers.keySet(), Comparator.comparingInt(this::seatsOfHost)));
        }
    }

    /** A hello with an old stamp stays among the strangers and may still finish, for clocks do get set back. */
    void introduce(T caller, int peer, long stamp) {
        if (stamp > newestStamps.getOrDefault(peer, Long.MIN_VALUE)) {
            newestStamps.put(peer, stamp);
            leave(caller);
            T earlier = reserved.put(peer, caller);
            if (earlier != null) {
                showOut(earlier);
            }
        }
    }

    public void leave(T caller) {
        reserved.inverse().remove(caller);
        InetAddress host = strangers.remove(caller);
        if (host != null) {
            seatsByHost.remove(host);
        }
    }

    void evictAll() {
        ImmutableList.copyOf(Iterables.concat(strangers.keySet(), reserved.values()))
                .forEach(this::showOut);
    }

    private int seatsOfHost(T caller) {
        return seatsByHost.count(strangers.get(caller));
    }

    private void showOut(T caller) {
        leave(caller);
        evict.accept(caller);
    }
}
