package org.sintra.agreement;

import static com.google.common.base.Preconditions.checkState;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.Protocol;
import org.sintra.internal.api.Insides;
import org.sintra.internal.api.Result;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.node.Handle;

/**
 * Each party proposes once, and all honest parties decide the same value. They are sure to decide once all honest
 * parties have proposed. After a restart a party proposes again to go on; if it had proposed before, that proposal stands.
 *
 * @param <V> what is decided
 */
public abstract sealed class Agreement<V> extends Protocol permits BinaryAgreement, ValidatedAgreement, ArrayAgreement {
    /** Yields a value of its own for each caller, since an array can be changed. */
    final Result<Supplier<V>> decision = new Result<>(handle());

    private final AtomicBoolean hasProposed = new AtomicBoolean();

    Agreement(Node node, String pid) {
        super(node, new InstanceId(pid));
    }

    /**
     * Waits for the decision. It may be asked for any number of times.
     *
     * @throws ClosedException if the instance is aborted or the node closes first
     */
    public final V decide() throws InterruptedException {
        return decision.await().get();
    }

    /** Like {@link #decide()}, with a limit on the wait. The agreement goes on after a time-out. */
    public final V decide(Duration timeout) throws InterruptedException, TimeoutException {
        return decision.await(timeout).get();
    }

    /** The decision, when it comes. */
    public final CompletableFuture<V> decideAsync() {
        return decision.future(Supplier::get);
    }

    /** Whether {@link #decide()} would return at once. */
    public final boolean canDecide() {
        return decision.isPresent();
    }

    final Handle handle() {
        return Insides.of(this, Handle.class);
    }

    final void beginProposal() {
        decision.checkNotEnded();
        checkState(!hasProposed.getAndSet(true), "this party has proposed in %s", this);
    }

    /** Runs a validator on what a peer sent. Bytes that make it throw are a peer's doing, and so are just invalid. */
    static boolean passes(BooleanSupplier validation) {
        try {
            return validation.getAsBoolean();
        } catch (Throwable e) { // Errors too: a forged length is enough for an OutOfMemoryError.
            return false;
        }
    }
}
