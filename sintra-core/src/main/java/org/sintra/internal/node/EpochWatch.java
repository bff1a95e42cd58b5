package org.sintra.internal.node;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;

/** Knows a node's place in its group, and tells those who wait for that to change. Thread-safe. */
public final class EpochWatch {
    private final CompletableFuture<Boolean> admitted = new CompletableFuture<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable Membership membership;
    private volatile PublicGroup latest;

    EpochWatch(PublicGroup latest) {
        this.latest = latest;
    }

    /** The node must have been a member. */
    public Membership membership() {
        return requireNonNull(membership);
    }

    /** The latest epoch that the node knows of. That is past its own while it catches up, and after it has left. */
    public PublicGroup latest() {
        return latest;
    }

    /** The listener runs, on one of the node's threads, after each change to either. It must not block. */
    public void addListener(Runnable listener) {
        listeners.add(listener);
    }

    public void removeListener(Runnable listener) {
        listeners.remove(listener);
    }

    CompletableFuture<?> whenAdmitted() {
        return admitted;
    }

    void onMoved(Membership next) {
        membership = next;
        admitted.complete(true);
        listeners.forEach(Runnable::run);
    }

    void onFollowed(PublicGroup next) {
        latest = next;
        listeners.forEach(Runnable::run);
    }
}
