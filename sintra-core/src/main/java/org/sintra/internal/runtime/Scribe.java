package org.sintra.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.InstanceLog;

/**
 * Writes one instance's changes to its log, through {@link Scheduler#persist}. One commit is under way at a time, and all that
 * piles up meanwhile goes into the next. A commit holds whole turns, and is made only when something waits for it.
 */
final class Scribe {
    private final Engine engine;
    private final InstanceLog log;

    /** They are encoded as part of the commit. */
    private List<Supplier<Change>> changes = new ArrayList<>();

    private Deque<Runnable> awaitingNext = new ArrayDeque<>();
    private @Nullable Deque<Runnable> awaitingCurrent;
    private Runnable whenPruned = () -> {};
    private Extent extent;
    private long pinnedPosition;
    private long writes;
    private boolean hasNews;

    Scribe(Engine engine, InstanceLog log, Extent extent) {
        this.engine = engine;
        this.log = log;
        this.extent = extent;
    }

    void write(Supplier<Change> change) {
        changes.add(change);
        writes++;
        hasNews = true;
    }

    /** How many changes have been written that something may have to wait for. */
    long writes() {
        return writes;
    }

    /** Nothing need wait for this: a record that comes back after a crash is only said again. */
    void drop(long number) {
        changes.add(() -> new Change.Drop(number));
    }

    /** Runs the action when all that has been written is on disk: at once, if it is. Actions keep their order. */
    void whenDurable(Runnable action) {
        if (hasNews) {
            awaitingNext.add(action);
            if (awaitingNext.size() == 1 && awaitingCurrent == null) {
                commitSoon();
            }
        } else if (awaitingCurrent != null) {
            awaitingCurrent.add(action);
        } else {
            action.run();
        }
    }

    boolean isBusy() {
        return awaitingCurrent != null || !awaitingNext.isEmpty();
    }

    Extent extent() {
        return extent;
    }

    void pin(long position) {
        pinnedPosition = position;
    }

    void whenPruned(Runnable action) {
        whenPruned = action;
    }

    private void commitSoon() {
        engine.scheduler.soon(() -> engine.turn(this::commit));
    }

    private void commit() {
        List<Supplier<Change>> lot = changes;
        long pin = pinnedPosition;
        changes = new ArrayList<>();
        hasNews = false;
        awaitingCurrent = awaitingNext;
        awaitingNext = new ArrayDeque<>();
        engine.scheduler.persist(() -> {
            Extent after = log.commit(lot.stream().map(Supplier::get).toList(), pin);
            return () -> engine.turn(() -> onCommitted(after));
        });
    }

    private void onCommitted(Extent after) {
        boolean hasPruned = after.oldestSlot() != extent.oldestSlot();
        extent = after;
        if (hasPruned) {
            whenPruned.run();
        }
        Deque<Runnable> due = requireNonNull(awaitingCurrent);
        while (!due.isEmpty()) {
            due.removeFirst().run();
        }
        awaitingCurrent = null;
        if (!awaitingNext.isEmpty()) {
            commitSoon();
        }
    }
}
