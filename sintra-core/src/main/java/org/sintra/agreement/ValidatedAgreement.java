package org.sintra.agreement;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.sintra.Node;
import org.sintra.internal.api.Payloads;
import org.sintra.internal.binary.Bias;
import org.sintra.internal.binary.Negotiable;
import org.sintra.internal.binary.ValidatedMachine;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Bytes;

/**
 * Agreement on a bit that has a valid proof, which every party gets with the decision. The bit may be one that only a
 * faulty party proposed.
 */
public final class ValidatedAgreement extends Agreement<Boolean> {
    private final AtomicReference<Bytes> proofOfDecision = new AtomicReference<>();
    private final Handle.Inputs<ValidatedMachine> machine;

    /** Joins an agreement that has no bias. */
    public ValidatedAgreement(Node node, String pid) {
        this(node, pid, Bias.NONE);
    }

    /** An agreement that is sure to decide {@code bias} if t+1 honest parties propose it. All must give the same bias. */
    public ValidatedAgreement(Node node, String pid, boolean bias) {
        this(node, pid, Bias.to(bias));
    }

    private ValidatedAgreement(Node node, String pid, Bias bias) {
        super(node, pid);
        machine = handle().start(ValidatedMachine.blueprint(handle().id(), bias, decided -> {
            proofOfDecision.set(decided.proof());
            decision.complete(decided::bit);
        }));
    }

    /**
     * Proposes a bit, once, without blocking.
     *
     * @throws IllegalArgumentException if the validator rejects the proof, or it is over {@link #MAX_PAYLOAD_BYTES}
     * @throws IllegalStateException if this object has proposed before
     */
    public void propose(boolean value, byte[] proof, BinaryValidator validator) {
        Negotiable proposal = new Negotiable(value, Payloads.copyOf(proof, "proof"));
        checkArgument(
                validator.isValid(value, proposal.proof().toArray()),
                "the validator rejects this party's own proof for %s",
                value);
        beginProposal();
        machine.submit(running -> {
            running.validateWith(other ->
                    passes(() -> validator.isValid(other.bit(), other.proof().toArray())));
            running.propose(proposal);
        });
    }

    /** Proposes, and waits for the decision. */
    public boolean negotiate(boolean value, byte[] proof, BinaryValidator validator) throws InterruptedException {
        propose(value, proof, validator);
        return decide();
    }

    /** Proposes, and waits for the decision for a limited time. */
    public boolean negotiate(boolean value, byte[] proof, BinaryValidator validator, Duration timeout)
            throws InterruptedException, TimeoutException {
        requireNonNull(timeout);
        propose(value, proof, validator);
        return decide(timeout);
    }

    /**
     * A valid proof for the decided bit. Parties may hold different ones.
     *
     * @throws IllegalStateException if there is no decision yet
     */
    public byte[] getProof() {
        checkState(canDecide(), "%s has no proof before it has decided", this);
        return requireNonNull(proofOfDecision.get()).toArray();
    }
}
