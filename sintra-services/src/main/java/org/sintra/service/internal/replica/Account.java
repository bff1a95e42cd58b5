package org.sintra.service.internal.replica;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.SessionId;
import org.sintra.service.internal.snapshot.Records;

/**
 * An admitted client, and its sessions.
 *
 * <p>Sessions are evicted, and a faulty party can replay any bundle. So the account remembers a <i>horizon</i>, past the
 * last use of every session that it has evicted. A request that was first sent after its client had seen the channel reach
 * the horizon cannot have been applied in one of those. Any other is refused, unless its session is still here.
 */
final class Account {
    final String name;
    final Key key;
    final VerifyingKey verifyingKey;

    /** The one that was used longest ago comes first. */
    private final Map<SessionId, Session> sessions = new LinkedHashMap<>();

    private long horizon;
    private long bytes;

    Account(String name, VerifyingKey key, long horizon) {
        this.name = name;
        this.key = Key.of(key);
        this.verifyingKey = key;
        this.horizon = horizon;
    }

    static Account read(InputStream in) throws IOException {
        record Head(Account account, int sessions) {}
        Head head = Records.read(
                in,
                each -> new Head(
                        new Account(
                                each.text(Limits.MAX_ID_BYTES),
                                Key.read(each)
                                        .verifying()
                                        .orElseThrow(() -> new MalformedException("a client has no key")),
                                each.number()),
                        each.number(Integer.MAX_VALUE)));
        for (int i = 0; i < head.sessions(); i++) {
            Map.Entry<SessionId, Session> session =
                    Records.read(in, each -> Map.entry(SessionId.read(each), Session.read(each)));
            head.account().put(session.getKey(), session.getValue());
        }
        return head.account();
    }

    void write(OutputStream out) throws IOException {
        Records.write(out, key.write(new Encoder().text(name)).number(horizon).number(sessions.size()));
        for (Map.Entry<SessionId, Session> session : sessions.entrySet()) {
            Records.write(out, session.getValue().write(session.getKey().write(new Encoder())));
        }
    }

    Optional<Session> find(SessionId id) {
        return Optional.ofNullable(sessions.get(id));
    }

    /** The session, or the one that would be opened under this id. */
    Session findOrNew(SessionId id) {
        return find(id).orElseGet(() -> new Session(horizon));
    }

    /** Changes a session, which makes it the latest. */
    void use(SessionId id, Session session, Runnable change) {
        if (sessions.remove(id) != null) {
            bytes -= session.bytes();
        }
        change.run();
        put(id, session);
    }

    int sessionCount() {
        return sessions.size();
    }

    long bytes() {
        return bytes;
    }

    void evictOldest() {
        Iterator<Session> oldestFirst = sessions.values().iterator();
        Session oldest = oldestFirst.next();
        oldestFirst.remove();
        bytes -= oldest.bytes();
        horizon = Math.max(horizon, oldest.lastUsed + 1);
    }

    private void put(SessionId id, Session session) {
        sessions.put(id, session);
        bytes += session.bytes();
    }
}
