package org.sintra.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.PartySet;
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
    private PartySet heardFrom = PartySet.EMPTY;
    private PartySet spared = PartySet.EMPTY;

    /** The messages with lower numbers may be sent. */
    private long releasedEnd;

    private long latestOvertaker = -1;

    Outbox(InstanceId id, InstanceKind kind, Transmitter transmitter) {
        this.id = id;
        this.kind = kind;
        this.transmitter = transmitter;
        transmitter.links().forEach(link -> cursors.put(link, new Cursor(link)));
    }

    /** The answer of an instance that finished long ago. It goes only to those who ask, and nobody is waited for. */
    static Outbox<Message> ofAnswer(
            InstanceId id, InstanceKind kind, Map<Long, Note.Said> answer, Transmitter transmitter) {
        Outbox<Message> outbox = new Outbox<>(id, kind, transmitter);
        answer.forEach((number, note) -> outbox.add(number, note.recipient(), note.message()));
        outbox.releasedEnd = Long.MAX_VALUE;
        transmitter.links().forEach(link -> outbox.heardFrom(link.peer()));
        return outbox;
    }

    InstanceKind kind() {
        return kind;
    }

    /** Adds a message under a number that is higher than any before. It is not sent before it is released. */
    void add(long number, int recipient, M message) {
        said.put(number, new Said(recipient, message));
    }

    /** Lets the messages with lower numbers be sent, and shows the caller those that have not been withdrawn. */
    void releaseBefore(long end, BiConsumer<Integer, M> whenReleased) {
        said.subMap(releasedEnd, end).forEach((number, entry) -> {
            latestOvertaker = entry.message.overtakes() ? number : latestOvertaker;
            cursors.values().stream().filter(cursor -> entry.isFor(cursor.link)).forEach(Cursor::wake);
            whenReleased.accept(entry.recipient, entry.message);
        });
        releasedEnd = end;
    }

    void withdraw(Host.Selector<M> obsolete, BiConsumer<Long, M> whenWithdrawn) {
        said.entrySet().removeIf(entry -> {
            boolean isObsolete = obsolete.selects(entry.getValue().recipient, entry.getValue().message);
            if (isObsolete) {
                whenWithdrawn.accept(entry.getKey(), entry.getValue().message);
            }
            return isObsolete;
        });
    }

    List<Long> numbersOf(Predicate<M> isWanted) {
        return said.entrySet().stream()
                .filter(entry -> isWanted.test(entry.getValue().message))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Says everything again on this link. */
    void rewind(Link link) {
        Cursor cursor = cursor(link);
        cursor.position = 0;
        cursor.onlyLiveBefore = 0;
        cursor.sentOvertaker = -1;
        cursor.wake();
    }

    /** Skips the live messages for these peers, and says them again to those that are no longer among them. */
    void spare(PartySet peers) {
        for (Cursor cursor : cursors.values()) {
            if (spared.contains(cursor.link.peer()) && !peers.contains(cursor.link.peer())) {
                cursor.onlyLiveBefore = Math.max(cursor.onlyLiveBefore, cursor.position);
                cursor.position = 0;
                cursor.wake();
            }
        }
        spared = peers;
    }

    /** Sends a greeting or a request once. It is not repeated by a rewind, or two parties could rewind each other. */
    void signal(Link link, Purpose purpose) {
        Cursor cursor = cursor(link);
        cursor.signals.add(purpose);
        cursor.wake();
    }

    void heardFrom(int peer) {
        heardFrom = heardFrom.with(peer);
    }

    /** Whether the peer has yet to join the instance, or to be sent something. */
    boolean isNeededBy(int peer) {
        return !heardFrom.contains(peer)
                || cursors.values().stream()
                        .anyMatch(cursor -> cursor.link.peer() == peer && transmitter.isWaiting(cursor.link, cursor));
    }

    /** Sends nothing more, and tells on which links it had not finished. */
    void abandon(Consumer<Link> whenUnfinished) {
        cursors.values().stream()
                .filter(cursor -> transmitter.cancel(cursor.link, cursor))
                .forEach(cursor -> whenUnfinished.accept(cursor.link));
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
            return (recipient == Host.EVERYONE || recipient == link.peer())
                    && message.traffic() == link.traffic()
                    && !(message.isLive() && spared.contains(link.peer()));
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

        /** Of the messages with lower numbers, all but the live ones have been sent. */
        long onlyLiveBefore;

        long sentOvertaker = -1;
        boolean mayOvertake;

        Cursor(Link link) {
            this.link = link;
        }

        void wake() {
            transmitter.wake(link, this);
        }

        @Override
        public @Nullable Packet nextPacket() {
            if (!signals.isEmpty()) {
                Purpose signal = signals.iterator().next();
                signals.remove(signal);
                return new Envelope(id, kind, signal).alone();
            }
            // It takes turns with the rest, so that neither starves the other.
            mayOvertake = !mayOvertake;
            Said overtaker = said.get(latestOvertaker);
            if (mayOvertake
                    && overtaker != null
                    && overtaker.isFor(link)
                    && latestOvertaker >= position
                    && latestOvertaker != sentOvertaker) {
                sentOvertaker = latestOvertaker;
                return overtaker.packet();
            }
            for (Map.Entry<Long, Said> entry :
                    said.subMap(position, releasedEnd).entrySet()) {
                boolean isOwed = entry.getKey() >= onlyLiveBefore
                        || entry.getValue().message.isLive();
                if (isOwed && entry.getValue().isFor(link) && entry.getKey() != sentOvertaker) {
                    position = entry.getKey() + 1;
                    return entry.getValue().packet();
                }
            }
            position = releasedEnd;
            return null;
        }
    }
}
