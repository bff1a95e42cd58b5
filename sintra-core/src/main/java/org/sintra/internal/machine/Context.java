package org.sintra.internal.machine;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a machine can do. The machines inside a machine get a {@link #child} of its context. */
public final class Context<M> {
    private final Host<?> host;
    private final @Nullable Context<?> parent;
    private final Scope scope;
    private final BiConsumer<Integer, M> outlet;
    private PartySet blamed = PartySet.EMPTY;
    private boolean isStopped;

    private Context(Host<?> host, @Nullable Context<?> parent, Scope scope, BiConsumer<Integer, M> outlet) {
        this.host = host;
        this.parent = parent;
        this.scope = scope;
        this.outlet = outlet;
    }

    public static <M> Context<M> of(Host<M> host) {
        return new Context<>(host, null, host.scope(), host::say);
    }

    /** A context for an inner machine, whose messages {@code wrap} turns into this one's. */
    public <C> Context<C> child(Scope childScope, Function<C, M> wrap) {
        return new Context<>(host, this, childScope, (to, message) -> outlet.accept(to, wrap.apply(message)));
    }

    public Scope scope() {
        return scope;
    }

    public int self() {
        return keyring().self();
    }

    public Keyring keyring() {
        return host.keyring();
    }

    public Verifier verifier() {
        return keyring().verifier();
    }

    public Quorums quorums() {
        return verifier().quorums();
    }

    public int parties() {
        return quorums().parties();
    }

    public void send(int to, M message) {
        outlet.accept(to, message);
    }

    /** Sends to every party, this one included. */
    public void sendAll(M message) {
        outlet.accept(Host.EVERYONE, message);
    }

    /** Puts a message in the journal, unsent, for a machine that must know it after a restart. */
    public void keep(M message) {
        outlet.accept(Host.NOBODY, message);
    }

    /** Says that a message which was {@link Receipt#EARLY} may no longer be. */
    public void advanced() {
        host.advanced();
    }

    /**
     * Reports what no honest party would have done.
     *
     * @param what completes a sentence that starts with the party's name, and quotes nothing that the party sent
     * @return the receipt for the offending message
     */
    public Receipt fault(int party, String what) {
        for (Context<?> context = this; context != null; context = context.parent) {
            context.blamed = context.blamed.with(party);
        }
        host.fault(party, what);
        return Receipt.DONE;
    }

    /** Whether a fault was reported here or further in. Ignoring that party caps the checks that it can cause. */
    public boolean hasBlamed(int party) {
        return blamed.contains(party);
    }

    public void note(Event event) {
        host.note(event);
    }

    /** How long to hope for a leader before starting extra work. Every value is safe and live. */
    public Duration hedgeDelay() {
        return host.hedgeDelay();
    }

    public void after(Duration delay, Runnable action) {
        host.after(delay, () -> unlessStopped(action));
    }

    /** Does pure but costly or foreign work beside the protocol thread, and comes back with the result. */
    public <T> void offload(Supplier<T> work, Consumer<T> then) {
        host.offload(work, result -> unlessStopped(() -> then.accept(result)));
    }

    /** Likewise for each item, in parallel. The results are in the items' order, and come at once if there are none. */
    public <A, T> void offloadEach(List<A> items, Function<A, T> work, Consumer<List<T>> then) {
        Map<Integer, T> results = new TreeMap<>();
        Runnable finishIfDone = () -> {
            if (results.size() == items.size()) {
                then.accept(List.copyOf(results.values()));
            }
        };
        finishIfDone.run();
        for (int i = 0; i < items.size(); i++) {
            int index = i;
            offload(() -> work.apply(items.get(index)), result -> {
                results.put(index, result);
                finishIfDone.run();
            });
        }
    }

    /** Cancels the timers and offloaded work of this context and its children. */
    public void stop() {
        isStopped = true;
    }

    public boolean isStopped() {
        return isStopped || (parent != null && parent.isStopped());
    }

    private void unlessStopped(Runnable action) {
        if (!isStopped()) {
            action.run();
        }
    }
}
