package org.sintra.internal.runtime;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.machine.Archive;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/** An instance's {@link Archive}, in its log. Entries refer to the records of what was said, which are not copied. */
final class LoggedArchive<M extends Message> implements Archive<M> {
    /** A read ends with the entry that takes it past this many bytes. */
    private static final int READ_BYTES = 2 << 20;

    @FunctionalInterface
    private interface Query {
        List<org.sintra.internal.journal.Entry> run() throws IOException;
    }

    private final Engine engine;
    private final InstanceId id;
    private final Blueprint.Codec<M> codec;
    private final InstanceLog log;
    private final Voice<M> voice;
    private final Consumer<Runnable> asInput;

    /** {@code asInput} runs an action in a turn of its own, unless the instance has ended. */
    LoggedArchive(Engine engine, Recollection<M, ?> past, Voice<M> voice, Consumer<Runnable> asInput) {
        this.engine = engine;
        this.id = past.blueprint.id();
        this.codec = past.blueprint.codec();
        this.log = past.log;
        this.voice = voice;
        this.asInput = asInput;
    }

    @Override
    public void append(long slot, long position, M message, Predicate<M> isAttached) {
        List<Long> attached = voice.outbox.numbersOf(isAttached);
        voice.scribe.write(() -> new Change.Archive(
                slot,
                position,
                new Note.Archived(engine.parties(), message).encode().joined(),
                attached));
    }

    @Override
    public void readFromSlot(long slot, Consumer<List<Entry<M>>> then) {
        read(() -> log.readFromSlot(slot, READ_BYTES), then);
    }

    @Override
    public void readFromPosition(long position, Consumer<List<Entry<M>>> then) {
        read(() -> log.readFromPosition(position, READ_BYTES), then);
    }

    @Override
    public void pin(long position) {
        voice.scribe.pin(position);
    }

    @Override
    public long oldestSlot() {
        return voice.scribe.extent().oldestSlot();
    }

    @Override
    public long oldestPosition() {
        return voice.scribe.extent().oldestPosition();
    }

    @Override
    public long wantedPosition() {
        return voice.scribe.extent().wantedPosition();
    }

    @Override
    public void whenPruned(Runnable action) {
        voice.scribe.whenPruned(action);
    }

    private void read(Query query, Consumer<List<Entry<M>>> then) {
        voice.scribe.whenDurable(() -> engine.scheduler.offload(() -> {
            List<Entry<M>> entries = new ArrayList<>();
            for (var stored : query.run()) {
                entries.add(decode(stored));
            }
            return () -> asInput.accept(() -> then.accept(entries));
        }));
    }

    private Entry<M> decode(org.sintra.internal.journal.Entry stored) throws IOException {
        try {
            Note.Archived note = (Note.Archived) Note.decode(stored.data());
            List<M> attached = new ArrayList<>();
            for (Bytes record : stored.attached()) {
                attached.add(
                        ((Note.Encoded) ((Note.Said) Note.decode(record)).message()).decode(codec, note.parties()));
            }
            return new Entry<>(stored.slot(), ((Note.Encoded) note.message()).decode(codec, note.parties()), attached);
        } catch (MalformedException e) {
            throw Notes.unreadable(id, e);
        }
    }
}
