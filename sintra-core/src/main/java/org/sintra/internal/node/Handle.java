package org.sintra.internal.node;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.runtime.Berth;
import org.sintra.internal.runtime.Continuity;

/** Connects an object of the API, on any thread, with its instance on the protocol thread. */
public final class Handle {
    /** Hands inputs to a machine, in the order of the calls. Those that come after its end are ignored. */
    @FunctionalInterface
    public interface Inputs<T> {
        void submit(Consumer<T> input);
    }

    private final NodeRuntime runtime;
    private final InstanceId id;
    private final Function<String, RuntimeException> closedException;
    private final CompletableFuture<String> ended = new CompletableFuture<>();

    private final CompletableFuture<Optional<Exception>> started = new CompletableFuture<>();
    private volatile boolean startsMute;

    private @Nullable Berth<?, ?> berth;

    Handle(NodeRuntime runtime, InstanceId id, Function<String, RuntimeException> closedException) {
        this.runtime = runtime;
        this.id = id;
        this.closedException = closedException;
    }

    public InstanceId id() {
        return id;
    }

    public int self() {
        return runtime.membership().self();
    }

    public Verifier verifier() {
        return runtime.membership().group().verifier();
    }

    public Decryptor decryptor() {
        return runtime.membership().keyring().decryptor();
    }

    public boolean hasFastPath() {
        return runtime.membership().group().spec().fastPath();
    }

    public long retentionBytes() {
        return runtime.membership().group().spec().retentionBytes();
    }

    /** Whether this party has lost a journal in which it may have taken part in the instance. */
    public boolean startsMute() {
        return startsMute;
    }

    /** Where the application's code runs. */
    public Executor callbacks() {
        return runtime.threads::callback;
    }

    /**
     * Reads the instance's journal and starts the machine, and waits for both. To be called once.
     *
     * @throws UncheckedIOException if the journal is damaged
     */
    public <M extends Message, T extends Machine<M>> Inputs<T> start(Blueprint<M, T> blueprint) {
        Continuity instances = runtime.instances();
        Berth<M, T> opened = instances.berthFor(blueprint, new Owner());
        berth = opened;
        onProtocolThread(() -> instances.open(opened));
        CompletableFuture.anyOf(started, ended).join();
        started.getNow(Optional.empty()).ifPresent(refusal -> {
            throw refusal instanceof IOException damage
                    ? new UncheckedIOException(damage.getMessage(), damage)
                    : new IllegalStateException(refusal.getMessage(), refusal);
        });
        return input -> onProtocolThread(() -> opened.input(input));
    }

    /** Calls the action, with the reason, when the instance has ended in any way. It must not block. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails.
    public void whenEnded(Consumer<String> action) {
        ended.thenAccept(action);
    }

    /** What to throw at a caller of an instance that has ended. The class is the API's, and so not known here. */
    public RuntimeException closedException(String reason) {
        return closedException.apply(reason);
    }

    /**
     * On the protocol thread: the party has said things in the instance that its journal does not hold. This returns only
     * if the journal is in memory, where that is to be expected.
     */
    public void onForgottenWords() {
        runtime.stopIfDurable(id);
    }

    public void abort() {
        end(id + " was aborted");
        onProtocolThread(() -> requireNonNull(berth).abort());
    }

    void end(String reason) {
        ended.complete(reason);
    }

    private void onProtocolThread(Runnable task) {
        runtime.threads.input(task);
    }

    private final class Owner implements Berth.Owner {
        @Override
        public void onOpened(boolean isMute) {
            if (!started.isDone()) {
                startsMute = isMute;
                started.complete(Optional.empty());
            }
        }

        @Override
        public void onRefused(Exception cause) {
            runtime.forget(Handle.this);
            if (!started.complete(Optional.of(cause))) {
                end(String.valueOf(cause.getMessage()));
            }
        }

        @Override
        public void onEnded() {
            runtime.forget(Handle.this);
            // The outcome comes later in this turn. Should the node crash first, nobody else would wake the callers.
            runtime.threads.soon(() -> end(runtime.endReasonOr(id + " has ended")));
        }

        @Override
        public void onRested() {
            runtime.rest(Handle.this);
        }
    }
}
