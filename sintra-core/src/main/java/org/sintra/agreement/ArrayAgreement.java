package org.sintra.agreement;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.sintra.Node;
import org.sintra.internal.api.Payloads;
import org.sintra.internal.multivalued.ArrayMachine;
import org.sintra.internal.multivalued.Order;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Bytes;

/**
 * Agreement on a byte array that some party proposed and that the validator accepts. That party may be a faulty one.
 */
public final class ArrayAgreement extends Agreement<byte[]> {
    private final Handle.Inputs<ArrayMachine> machine;

    /** An agreement in the order of {@link CandidateOrder#COIN}. */
    public ArrayAgreement(Node node, String pid) {
        this(node, pid, Order.COIN);
    }

    /** Joins the agreement. All parties must give the same order. */
    public ArrayAgreement(Node node, String pid, CandidateOrder order) {
        this(node, pid, Order.valueOf(order.name()));
    }

    private ArrayAgreement(Node node, String pid, Order order) {
        super(node, pid);
        machine = handle().start(
                        ArrayMachine.blueprint(handle().id(), order, value -> decision.complete(value::toArray)));
    }

    /**
     * Proposes a value, once, without blocking.
     *
     * @throws IllegalArgumentException if the validator rejects it, or it is over {@link #MAX_PAYLOAD_BYTES}
     * @throws IllegalStateException if this object has proposed before
     */
    public void propose(byte[] value, ArrayValidator validator) {
        Bytes proposal = Payloads.copyOf(value, "value");
        checkArgument(validator.isValid(proposal.toArray()), "the validator rejects this party's own value");
        beginProposal();
        machine.submit(running -> running.propose(proposal, other -> passes(() -> validator.isValid(other.toArray()))));
    }

    /** Proposes, and waits for the decision. */
    public byte[] negotiate(byte[] value, ArrayValidator validator) throws InterruptedException {
        propose(value, validator);
        return decide();
    }

    /** Proposes, and waits for the decision for a limited time. */
    public byte[] negotiate(byte[] value, ArrayValidator validator, Duration timeout)
            throws InterruptedException, TimeoutException {
        requireNonNull(timeout);
        propose(value, validator);
        return decide(timeout);
    }
}
