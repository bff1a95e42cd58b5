package org.sintra.internal.binary;

import java.util.List;
import java.util.function.Consumer;
import org.sintra.internal.binary.AgreementMessage.Proposal;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Certificate;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Tally;
import org.sintra.internal.machine.Verifier;

/**
 * Plain binary agreement: the decided bit was proposed by an honest party. Each party signs its proposal; of any 2t+1 of
 * those, t+1 agree, and their certificate is the proof for that bit in a {@link ValidatedMachine}.
 */
public final class PlainMachine implements Machine<AgreementMessage> {
    private final Context<AgreementMessage> context;
    private final ValidatedMachine validated;
    private final Tally proposalsOfFalse;
    private final Tally proposalsOfTrue;

    private boolean hasProposed;

    private PlainMachine(Host<AgreementMessage> host) {
        context = Context.of(host);
        Scope scope = context.scope();
        Verifier verifier = context.verifier();
        proposalsOfFalse = new Tally(context, Votes.proposal(scope, false), proof -> onProof(false, proof));
        proposalsOfTrue = new Tally(context, Votes.proposal(scope, true), proof -> onProof(true, proof));
        validated = new ValidatedMachine(host, Bias.NONE);
        validated.validateWith(value -> verifier.verifyCertificate(Votes.proposal(scope, value.bit()), value.proof()));
    }

    public static Blueprint<AgreementMessage, PlainMachine> blueprint(InstanceId id, Consumer<Boolean> listener) {
        return new Blueprint<>(
                id,
                InstanceKind.BINARY_AGREEMENT,
                (in, parties) -> AgreementMessage.read(in),
                PlainMachine::new,
                outcome -> listener.accept(Negotiable.decode(outcome).bit()));
    }

    @Override
    public void start(List<AgreementMessage> said) {
        hasProposed = said.stream().anyMatch(Proposal.class::isInstance);
        validated.start(said);
    }

    /** Only the first proposal counts, even if that was made before a restart. */
    public void propose(boolean bit) {
        if (!hasProposed) {
            hasProposed = true;
            proposals(bit).sign(share -> context.sendAll(new Proposal(bit, share)));
        }
    }

    @Override
    public Receipt receive(int from, AgreementMessage message) {
        if (context.hasBlamed(from)) {
            return Receipt.DONE;
        }
        if (!(message instanceof Proposal proposal)) {
            return validated.receive(from, message);
        }
        proposals(proposal.bit()).addShare(from, proposal.share());
        return Receipt.DONE;
    }

    private void onProof(boolean bit, Certificate proof) {
        validated.propose(new Negotiable(bit, proof.bytes()));
    }

    private Tally proposals(boolean bit) {
        return bit ? proposalsOfTrue : proposalsOfFalse;
    }
}
