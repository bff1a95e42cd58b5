package org.sintra.internal.runtime;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** What a journal holds of one instance, sorted out. */
record Notes(
        Optional<InstanceKind> kind,
        NavigableMap<Long, Note.Said> said,
        Optional<Bytes> outcome,
        boolean isAborted,
        long nextNumber) {
    /** Channels have names of their own, so that looking for a finished instance never reads a channel's log. */
    static Hash nameOf(InstanceId id, InstanceKind kind) {
        return nameOf(id, kind.isChannel());
    }

    static Hash nameOf(InstanceId id, boolean isChannel) {
        return Hash.of(id.write(new Encoder().flag(isChannel)).toBytes());
    }

    static Notes of(InstanceId id, NavigableMap<Long, Bytes> live) throws IOException {
        Optional<InstanceKind> kind = Optional.empty();
        NavigableMap<Long, Note.Said> said = new TreeMap<>();
        Optional<Bytes> outcome = Optional.empty();
        boolean isAborted = false;
        for (Map.Entry<Long, Bytes> record : live.entrySet()) {
            Note note = decode(id, record.getValue());
            if (note instanceof Note.Opened opened) {
                kind = Optional.of(opened.kind());
            } else if (note instanceof Note.Said message) {
                said.put(record.getKey(), message);
            } else if (note instanceof Note.Finished finished) {
                outcome = Optional.of(finished.outcome());
            } else {
                isAborted = true;
            }
        }
        return new Notes(kind, said, outcome, isAborted, live.isEmpty() ? 0 : live.lastKey() + 1);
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
