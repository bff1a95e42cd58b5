package org.sintra.internal.runtime;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Change;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Message;

/**
 * All that a party says in one instance passes through here. A message is written to the journal first, and only when it
 * is on disk does it reach the outbox's cursors and the party's own tally.
 */
final class Voice<M extends Message> {
    final Outbox<M> outbox;
    final Scribe scribe;

    private final int self;
    private final Consumer<M> toSelf;
    private @Nullable Note opening;
    private @Nullable Release latestRelease;
    private long nextNumber;
    private boolean isMute;

    Voice(Engine engine, Recollection<M, ?> past, Consumer<M> toSelf) {
        InstanceId id = past.blueprint.id();
        this.outbox = new Outbox<>(id, past.blueprint.kind(), engine.transmitter);
        this.scribe = new Scribe(engine, past.log, past.extent);
        this.self = engine.self();
        this.toSelf = toSelf;
        this.opening = past.notes.kind().isEmpty() ? Note.Opened.of(past.blueprint, engine.keyring.verifier()) : null;
        this.nextNumber = past.notes.nextNumber();
        this.isMute = past.startsMute();
        for (Recollection.Said<M> said : past.said) {
            outbox.add(said.number(), said.recipient(), said.message());
        }
        outbox.releaseBefore(nextNumber, this::onReleased);
    }

    boolean isMute() {
        return isMute;
    }

    void unmute() {
        isMute = false;
    }

    void say(int recipient, M message) {
        if (isMute && message.isBinding() && recipient != Host.NOBODY) {
            return;
        }
        long number = message.isBinding() ? write(new Note.Said(recipient, message)) : nextNumber++;
        outbox.add(number, recipient, message);
        if (recipient != Host.NOBODY) {
            releaseWhenDurable();
        }
    }

    void withdraw(Host.Selector<M> obsolete) {
        outbox.withdraw(obsolete, (number, message) -> {
            if (message.isBinding()) {
                scribe.drop(number);
            }
        });
    }

    /** Writes a note, and returns its number. An instance in which nothing is written leaves no log. */
    long write(Note note) {
        if (opening != null) {
            Note first = opening;
            opening = null;
            write(first);
        }
        long number = nextNumber++;
        scribe.write(() -> new Change.Keep(number, note.encode()));
        return number;
    }

    /** Messages with no write between them share one release, so a flood of replies cannot pile up behind a slow disk. */
    private void releaseWhenDurable() {
        if (latestRelease != null && !latestRelease.hasRun && latestRelease.writes == scribe.writes()) {
            latestRelease.end = nextNumber;
        } else {
            latestRelease = new Release();
            scribe.whenDurable(latestRelease);
        }
    }

    private void onReleased(int recipient, M message) {
        if (recipient == self || recipient == Host.EVERYONE) {
            toSelf.accept(message);
        }
    }

    private final class Release implements Runnable {
        final long writes = scribe.writes();
        long end = nextNumber;
        boolean hasRun;

        @Override
        public void run() {
            hasRun = true;
            outbox.releaseBefore(end, Voice.this::onReleased);
        }
    }
}
