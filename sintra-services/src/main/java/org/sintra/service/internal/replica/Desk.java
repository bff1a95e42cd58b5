package org.sintra.service.internal.replica;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Refusal;

/** The replica's connections. It takes their asks in turns, one for each key, so that no caller can starve another. */
final class Desk {
    private static final int CONNECTIONS_PER_KEY = 64;

    /** Of clients. The parties' own come on top. */
    private static final int CONNECTIONS = 1024;

    /** After so many asks, the channel's messages have their turn. */
    private static final int ASKS_PER_TURN = 256;

    /** Takes an ask, or returns false if it must wait. */
    @FunctionalInterface
    interface Clerk {
        boolean take(Guest guest, Ask ask) throws IOException;
    }

    private final Map<Caller, Guest> guests = new LinkedHashMap<>();
    private final ListMultimap<Key, Guest> byKey = ArrayListMultimap.create();

    /** The guests that have asks, with the next in turn first. */
    private final Map<Key, Set<Guest>> waiting = new LinkedHashMap<>();

    boolean hasRoomFor(Key key, boolean isParty) {
        return byKey.get(key).size() < CONNECTIONS_PER_KEY && (isParty || guests.size() < CONNECTIONS);
    }

    void add(Caller caller) {
        Guest guest = new Guest(caller);
        guests.put(caller, guest);
        byKey.put(caller.key(), guest);
    }

    void remove(Caller caller) {
        Guest guest = guests.remove(caller);
        if (guest != null) {
            byKey.remove(caller.key(), guest);
            guest.asks.clear();
        }
    }

    void refuse(Caller caller, Refusal why) {
        remove(caller);
        caller.refuse(why);
    }

    Optional<Guest> find(Caller caller) {
        return Optional.ofNullable(guests.get(caller));
    }

    List<Guest> all() {
        return List.copyOf(guests.values());
    }

    List<Guest> of(Key key) {
        return byKey.get(key);
    }

    void onAsk(Caller caller, Ask ask) {
        find(caller).ifPresent(guest -> {
            guest.asks.add(ask);
            waiting.computeIfAbsent(caller.key(), unused -> new LinkedHashSet<>())
                    .add(guest);
        });
    }

    /** Returns whether there may be more that it could take. */
    boolean serve(Clerk clerk) throws IOException {
        int taken = 0;
        int before;
        do {
            before = taken;
            for (Key key : List.copyOf(waiting.keySet())) {
                taken += serveOne(key, clerk) ? 1 : 0;
            }
        } while (taken > before && taken < ASKS_PER_TURN);
        return taken > before;
    }

    private boolean serveOne(Key key, Clerk clerk) throws IOException {
        Set<Guest> line = requireNonNull(waiting.get(key));
        Guest served = null;
        for (Guest guest : line) {
            Ask ask = guest.asks.peekFirst();
            if (ask == null || clerk.take(guest, ask)) {
                Optional.ofNullable(guest.asks.pollFirst()).ifPresent(guest.caller::release);
                served = guest;
                break;
            }
        }
        if (served == null) {
            return false;
        }
        line.remove(served);
        if (!served.asks.isEmpty()) {
            line.add(served);
        }
        waiting.remove(key);
        if (!line.isEmpty()) {
            waiting.put(key, line);
        }
        return true;
    }
}
