package org.sintra.service.internal.tls;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.List;
import org.sintra.service.internal.protocol.Key;

/**
 * The callers that have reached a service, and the memory that each key's take up. A replica may be busy for long, so this is
 * kept on the gateway's loop. One that has hung up counts until its replica has let go of its asks.
 */
final class Seats {
    private static final int PER_KEY = 64;

    /** Frames on their way in, asks that wait, and answers that are not read. */
    private static final int BYTES_PER_KEY = 24 << 20;

    private final SetMultimap<Key, Visit> byKey = HashMultimap.create();

    /** Returns false if its key has no room. */
    boolean take(Visit visit) {
        return byKey.get(visit.key()).size() < PER_KEY && isWithinBudget(visit.key()) && byKey.put(visit.key(), visit);
    }

    void free(Visit visit) {
        byKey.remove(visit.key(), visit);
    }

    List<Visit> all() {
        return List.copyOf(byKey.values());
    }

    /** Hangs up on all the callers with a key, if they hold too much. */
    void check(Key key) {
        if (!isWithinBudget(key)) {
            List.copyOf(byKey.get(key)).forEach(visit -> visit.drop("its key's connections hold too much"));
        }
    }

    private boolean isWithinBudget(Key key) {
        return byKey.get(key).stream().mapToLong(Visit::heldBytes).sum() <= BYTES_PER_KEY;
    }
}
