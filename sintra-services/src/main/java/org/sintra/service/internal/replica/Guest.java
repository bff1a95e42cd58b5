package org.sintra.service.internal.replica;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.SessionId;

/** What a replica keeps for one connection: the asks that it has yet to take, and how far each session has been answered. */
final class Guest {
    final Caller caller;
    final Deque<Ask> asks = new ArrayDeque<>();

    /** For each session that it watches, the number of the next outcome to send. A slow caller costs this, not a queue. */
    private final Map<SessionId, Long> cursors = new LinkedHashMap<>();

    Guest(Caller caller) {
        this.caller = caller;
    }

    /** Returns false if it watches too many. */
    boolean watch(SessionId session, long from) {
        cursors.put(session, from);
        return cursors.size() <= ServiceLimits.OPEN_TICKETS + 1;
    }

    void unwatch(SessionId session) {
        cursors.remove(session);
    }

    boolean watches(SessionId session) {
        return cursors.containsKey(session);
    }

    void sendResults(Account account) {
        List.copyOf(cursors.keySet()).forEach(id -> sendResults(account, id));
    }

    /** Sends the outcomes that it has not been sent, for as long as it takes them. */
    void sendResults(Account account, SessionId id) {
        Long cursor = cursors.get(id);
        Session session = account.find(id).orElse(null);
        if (cursor == null || session == null) {
            return;
        }
        long next = Math.max(cursor, session.floor());
        while (next < session.next() && caller.isWritable()) {
            List<Outcome> run = session.from(next);
            caller.send(new Answer.Results(id, next, run, session.isFull() && next + run.size() == session.next()));
            next += run.size();
        }
        cursors.put(id, next);
    }
}
