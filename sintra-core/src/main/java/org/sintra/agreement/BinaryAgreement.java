package org.sintra.agreement;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.sintra.Node;
import org.sintra.internal.binary.PlainMachine;
import org.sintra.internal.node.Handle;

/** Agreement on a bit that at least one honest party has proposed, in an expected constant number of rounds. */
public final class BinaryAgreement extends Agreement<Boolean> {
    private final Handle.Inputs<PlainMachine> machine;

    /** Joins the agreement. */
    public BinaryAgreement(Node node, String pid) {
        super(node, pid);
        machine = handle().start(PlainMachine.blueprint(handle().id(), bit -> decision.complete(() -> bit)));
    }

    /**
     * Proposes a bit, once, without blocking.
     *
     * @throws IllegalStateException if this object has proposed before
     */
    public void propose(boolean value) {
        beginProposal();
        machine.submit(running -> running.propose(value));
    }

    /** Proposes, and waits for the decision. */
    public boolean negotiate(boolean value) throws InterruptedException {
        propose(value);
        return decide();
    }

    /** Proposes, and waits for the decision for a limited time. */
    public boolean negotiate(boolean value, Duration timeout) throws InterruptedException, TimeoutException {
        requireNonNull(timeout);
        propose(value);
        return decide(timeout);
    }
}
