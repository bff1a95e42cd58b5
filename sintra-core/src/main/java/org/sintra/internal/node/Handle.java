package org.sintra.internal.node;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.runtime.Recollection;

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

    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private volatile boolean startsMute;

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
     * Reads the instance's journal, which blocks, and starts the machine. To be called once.
     *
     * @throws UncheckedIOException if the journal is damaged
     */
    public <M extends Message, T extends Machine<M>> Inputs<T> start(Blueprint<M, T> blueprint) {
        Recollection<M, T> past = runtime.load(this, blueprint);
        startsMute = past.startsMute();
        AtomicReference<Instance<M, T>> opened = new AtomicReference<>();
        onProtocolThread(() -> {
            opened.set(runtime.engine.open(past));
            instance = opened.get();
            started.complete(true);
        });
        return input -> onProtocolThread(() -> requireNonNull(opened.get()).input(input));
    }

    /** Waits until the machine has started, or the node has stopped. */
    public void awaitStart() {
        CompletableFuture.anyOf(started, ended).join();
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
        onProtocolThread(() -> requireNonNull(instance).abort());
    }

    void end(String reason) {
        ended.complete(reason);
    }

    private void onProtocolThread(Runnable task) {
        runtime.threads.input(task);
    }
}
