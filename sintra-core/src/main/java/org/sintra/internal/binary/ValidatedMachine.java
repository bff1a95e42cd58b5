package org.sintra.internal.binary;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.binary.AgreementMessage.Evidence;
import org.sintra.internal.binary.AgreementMessage.Voting;
import org.sintra.internal.binary.BinaryMessage.Decide;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.wire.Bytes;

/**
 * Validated binary agreement as an instance of its own: a {@link BinaryMachine}, and the exchange of the proofs that its
 * votes rest on. It answers latecomers with the verdict and the proof for its bit.
 */
public final class ValidatedMachine implements Machine<AgreementMessage> {
    /** A party's claim to have the proof for a bit. */
    private record Claim(int party, boolean bit) {}

    private final Host<AgreementMessage> host;
    private final Context<AgreementMessage> context;

    private final BinaryMachine voting;

    private final Map<Boolean, Bytes> proofs = new HashMap<>();
    private final Set<Boolean> published = new HashSet<>();
    private final Set<Claim> claims = new HashSet<>();
    private @Nullable Predicate<Negotiable> validator;

    ValidatedMachine(Host<AgreementMessage> host, Bias bias) {
        this.host = host;
        this.context = Context.of(host);

        this.voting =
                new BinaryMachine(context.child(context.scope(), Voting::new), bias, new HeldProofs(), this::decide);
    }

    public static Blueprint<AgreementMessage, ValidatedMachine> blueprint(
            InstanceId id, Bias bias, Consumer<Negotiable> listener) {
        InstanceKind kind = switch (bias) {
            case NONE -> InstanceKind.VALIDATED_AGREEMENT;
            case TO_FALSE -> InstanceKind.AGREEMENT_BIASED_TO_FALSE;
            case TO_TRUE -> InstanceKind.AGREEMENT_BIASED_TO_TRUE;
        };
        return new Blueprint<>(
                id,
                kind,
                (in, parties) -> AgreementMessage.read(in),
                host -> new ValidatedMachine(host, bias),
                outcome -> listener.accept(Negotiable.decode(outcome)));
    }

    @Override
    public void start(List<AgreementMessage> said) {
        for (AgreementMessage message : said) {
            if (message instanceof Evidence evidence) {
                proofs.put(evidence.bit(), evidence.proof());
                published.add(evidence.bit());
            } else if (message instanceof Voting wrapped) {
                voting.recall(wrapped.message());
            }
        }
    }

    /** Sets the pure test for proofs. Until then, the machine takes no message. */
    public void validateWith(Predicate<Negotiable> test) {
        validator = test;
        context.advanced();
    }

    /** Proposes a value that passes the validator. Only the first proposal counts. */
    public void propose(Negotiable value) {
        if (voting.awaitsProposal()) {
            keep(value);
            voting.propose(value.bit());
        }
    }

    @Override
    public Receipt receive(int from, AgreementMessage message) {
        if (validator == null) {
            return Receipt.EARLY;
        }
        if (message instanceof Voting wrapped) {
            return voting.receive(from, wrapped.message());
        }
        if (message instanceof Evidence evidence) {
            check(from, new Negotiable(evidence.bit(), evidence.proof()), validator);
            return Receipt.DONE;
        }
        return context.fault(from, "sent a plain proposal in a validated agreement");
    }

    private void check(int from, Negotiable value, Predicate<Negotiable> test) {
        if (proofs.containsKey(value.bit()) || !claims.add(new Claim(from, value.bit()))) {
            return;
        }
        context.offload(() -> test.test(value), isValid -> {
            if (isValid) {
                keep(value);
            } else {
                context.fault(from, "sent an invalid proof");
            }
        });
    }

    private void keep(Negotiable valid) {
        proofs.putIfAbsent(valid.bit(), valid.proof());
        context.advanced();
    }

    private void publish(boolean bit) {
        if (published.add(bit)) {
            context.sendAll(new Evidence(bit, requireNonNull(proofs.get(bit))));
        }
    }

    private void decide(Verdict verdict) {
        Negotiable decided = new Negotiable(verdict.bit(), requireNonNull(proofs.get(verdict.bit())));
        Voting announcement = new Voting(new Decide(verdict));
        publish(verdict.bit());
        context.sendAll(announcement);
        host.retire(
                said -> said.equals(announcement) || said.equals(new Evidence(decided.bit(), decided.proof())),
                decided.encode());
    }

    private final class HeldProofs implements BinaryMachine.Proofs {
        @Override
        public boolean holds(boolean bit) {
            return proofs.containsKey(bit);
        }

        @Override
        public void publish(boolean bit) {
            ValidatedMachine.this.publish(bit);
        }
    }
}
