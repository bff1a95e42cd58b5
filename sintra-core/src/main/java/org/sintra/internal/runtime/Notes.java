package org.sintra.internal.runtime;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** What a journal holds of one instance, sorted out. */
record Notes(
        Optional<Note.Opened> opening,
        NavigableMap<Long, Note.Said> said,
        Optional<Bytes> outcome,
        boolean isAborted,
        long nextNumber) {
    /** Channels have names of their own, which their first byte tells from the others, so that a search for one kind never reads the other's logs. */
    static Hash nameOf(InstanceId id, InstanceKind kind) {
        return nameOf(id, kind.isChannel());
    }

    static Hash nameOf(InstanceId id, boolean isChannel) {
        byte[] name = Hash.of(id.write(new Encoder()).toBytes()).bytes().toArray();
        name[0] = (byte) (isChannel ? 1 : 0);
        return new Hash(Bytes.wrap(name));
    }

    /** Those of the log with this name, if it is a channel's. */
    static Optional<Notes> ofChannel(Journal journal, Hash name) throws IOException {
        Optional<NavigableMap<Long, Bytes>> live =
                name.bytes().unwrap()[0] == 1 ? journal.peek(name) : Optional.empty();
        return live.isEmpty()
                ? Optional.empty()
                : Optional.of(of(new InstanceId(name.toString()), live.get()))
                        .filter(notes -> notes.opening.isPresent());
    }

    static Notes of(InstanceId id, NavigableMap<Long, Bytes> live) throws IOException {
        Optional<Note.Opened> opening = Optional.empty();
        NavigableMap<Long, Note.Said> said = new TreeMap<>();
        Optional<Bytes> outcome = Optional.empty();
        boolean isAborted = false;
        for (Map.Entry<Long, Bytes> record : live.entrySet()) {
            Note note = decode(id, record.getValue());
            if (note instanceof Note.Opened opened) {
                opening = Optional.of(opened);
            } else if (note instanceof Note.Said message) {
                said.put(record.getKey(), message);
            } else if (note instanceof Note.Finished finished) {
                outcome = Optional.of(finished.outcome());
            } else {
                isAborted = true;
            }
        }
        return new Notes(opening, said, outcome, isAborted, live.isEmpty() ? 0 : live.lastKey() + 1);
    }

    Optional<InstanceKind> kind() {
        return opening.map(Note.Opened::kind);
    }

    /** Also if there are none. */
    boolean isOfTerm(long term) {
        return opening.stream().allMatch(opened -> opened.term() == term);
    }

    <M extends Message> List<Recollection.Said<M>> decode(Blueprint<M, ?> blueprint) throws IOException {
        List<Recollection.Said<M>> messages = new ArrayList<>();
        try {
            for (Map.Entry<Long, Note.Said> note : said.entrySet()) {
                M message = ((Note.Encoded) note.getValue().message())
                        .decode(
                                blueprint.codec(),
                                opening.orElseThrow().parties().size());
                messages.add(
                        new Recollection.Said<>(note.getKey(), note.getValue().recipient(), message));
            }
        } catch (MalformedException e) {
            throw unreadable(blueprint.id(), e);
        }
        return messages;
    }

    static IOException unreadable(InstanceId id, MalformedException cause) {
        return new IOException(
                "the journal of " + id + " holds a record that this version cannot read: " + cause.getMessage(), cause);
    }

    private static Note decode(InstanceId id, Bytes record) throws IOException {
        try {
            return Note.decode(record);
        } catch (MalformedException e) {
            throw unreadable(id, e);
        }
    }
}
