package org.sintra.internal.node;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.runtime.Instance;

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

    /** Used on the protocol thread only. */
    private @Nullable Instance<?, ?> instance;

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

    public boolean hasFastPath() {
        return runtime.membership().group().spec().fastPath();
    }

    /** Where the application's code runs. */
    public Executor callbacks() {
        return runtime.threads::callback;
    }

    /** Starts the machine. To be called once. */
    public <M extends Message, T extends Machine<M>> Inputs<T> start(Blueprint<M, T> blueprint) {
        AtomicReference<Instance<M, T>> started = new AtomicReference<>();
        onProtocolThread(() -> {
            started.set(runtime.engine.open(blueprint));
            instance = started.get();
        });
        return input -> onProtocolThread(() -> requireNonNull(started.get()).input(input));
    }

    /** Calls the action, with the reason, when the instance is aborted or its node stops. It must not block. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails.
    public void whenEnded(Consumer<String> action) {
        ended.thenAccept(action);
    }

    /** What to throw at a caller of an instance that has ended. The class is the API's, and so not known here. */
    public RuntimeException closedException(String reason) {
        return closedException.apply(reason);
    }

    /** Says that nobody waits for this instance any more, so that the node need not keep its callers in mind. */
    public void finish() {
        runtime.forget(this);
    }

    public void abort() {
        end(id + " was aborted");
        onProtocolThread(() -> requireNonNull(instance).abort());
    }

    void end(String reason) {
        ended.complete(reason);
        finish();
    }

    private void onProtocolThread(Runnable task) {
        runtime.threads.input(task);
    }
}
