package org.sintra.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Envelope.Purpose;

/**
 * What a party has said in one instance. Messages stay until the machine withdraws them, and each link has a cursor into
 * them: a slow peer costs a cursor, not a queue, and saying everything again is a matter of moving it back.
 */
final class Outbox<M extends Message> {
    private final InstanceId id;
    private final InstanceKind kind;
    private final Transmitter transmitter;
    private final NavigableMap<Long, Said> said = new TreeMap<>();
    private final Map<Link, Cursor> cursors = new LinkedHashMap<>();
    private long nextNumber;

    Outbox(InstanceId id, InstanceKind kind, Transmitter transmitter) {
        this.id = id;
        this.kind = kind;
        this.transmitter = transmitter;
        transmitter.links().forEach(link -> cursors.put(link, new Cursor(link)));
    }

    void add(int recipient, M message) {
        Said entry = new Said(recipient, message);
        said.put(nextNumber++, entry);
        cursors.values().stream().filter(cursor -> entry.isFor(cursor.link)).forEach(Cursor::wake);
    }

    void withdraw(Host.Selector<M> obsolete) {
        said.values().removeIf(entry -> obsolete.selects(entry.recipient, entry.message));
    }

    /** Says everything again on this link. */
    void rewind(Link link) {
        Cursor cursor = cursor(link);
        cursor.position = 0;
        cursor.wake();
    }

    /** Sends a greeting or a request once. It is not repeated by a rewind, or two parties could rewind each other. */
    void signal(Link link, Purpose purpose) {
        Cursor cursor = cursor(link);
        cursor.signals.add(purpose);
        cursor.wake();
    }

    boolean hasUnsent(Link link) {
        return cursor(link).nextEntry() != null;
    }

    int size() {
        return said.size();
    }

    private Cursor cursor(Link link) {
        return requireNonNull(cursors.get(link));
    }

    private final class Said {
        final int recipient;
        final M message;
        private @Nullable Packet shared;

        Said(int recipient, M message) {
            this.recipient = recipient;
            this.message = message;
        }

        boolean isFor(Link link) {
            return (recipient == Host.EVERYONE || recipient == link.peer()) && message.traffic() == link.traffic();
        }

        /** A reply is encoded only as it leaves, so a peer that asks and does not read costs no copy of the data. */
        Packet packet() {
            Packet packet = shared != null ? shared : new Envelope(id, kind, Purpose.MESSAGE).around(message);
            shared = recipient == Host.EVERYONE ? packet : null;
            return packet;
        }
    }

    private final class Cursor implements Transmitter.Source {
        final Link link;
        final Set<Purpose> signals = EnumSet.noneOf(Purpose.class);
        long position;

        Cursor(Link link) {
            this.link = link;
        }

        void wake() {
            transmitter.wake(link, this);
        }

        @Nullable
        Said nextEntry() {
            for (Map.Entry<Long, Said> entry : said.tailMap(position, true).entrySet()) {
                if (entry.getValue().isFor(link)) {
                    position = entry.getKey();
                    return entry.getValue();
                }
            }
            position = nextNumber;
            return null;
        }

        @Override
        public @Nullable Packet nextPacket() {
            if (!signals.isEmpty()) {
                Purpose signal = signals.iterator().next();
                signals.remove(signal);
                return new Envelope(id, kind, signal).alone();
            }
            Said entry = nextEntry();
            if (entry == null) {
                return null;
            }
            position++;
            return entry.packet();
        }
    }
}
