package org.sintra.internal.multivalued;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Validator;
import org.sintra.internal.multivalued.MultiValuedMessage.Decided;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

/** Multi-valued agreement as an instance of its own. It answers latecomers with the decision. */
public final class ArrayMachine implements Machine<MultiValuedMessage> {
    private final Host<MultiValuedMessage> host;
    private final Order order;
    private List<MultiValuedMessage> saidBefore = List.of();
    private @Nullable MultiValuedMachine agreement;

    private ArrayMachine(Host<MultiValuedMessage> host, Order order) {
        this.host = host;
        this.order = order;
    }

    public static Blueprint<MultiValuedMessage, ArrayMachine> blueprint(
            InstanceId id, Order order, Consumer<Bytes> listener) {
        InstanceKind kind = switch (order) {
            case FIXED -> InstanceKind.ARRAY_AGREEMENT_IN_FIXED_ORDER;
            case HASHED -> InstanceKind.ARRAY_AGREEMENT_IN_HASHED_ORDER;
            case COIN -> InstanceKind.ARRAY_AGREEMENT_IN_COIN_ORDER;
        };
        return new Blueprint<>(
                id,
                kind,
                (in, parties) -> MultiValuedMessage.read(in, parties, Limits.MAX_PAYLOAD_BYTES),
                host -> new ArrayMachine(host, order),
                listener::accept);
    }

    @Override
    public void start(List<MultiValuedMessage> said) {
        saidBefore = said;
    }

    /** Joins, and proposes a value that passes the test. */
    public void propose(Bytes value, Predicate<Bytes> test) {
        join(test);
        propose(value);
    }

    /** Called once, with a pure test. Until then, the machine takes no message. */
    public void join(Predicate<Bytes> test) {
        Context<MultiValuedMessage> context = Context.of(host);
        Validator validator = (from, proposal, verdict) -> context.offload(() -> test.test(proposal), verdict);
        agreement = new MultiValuedMachine(context, order, OptionalInt.empty(), validator, this::decide);
        agreement.start(saidBefore);
        context.advanced();
    }

    /** Called after {@link #join}. A proposal from before a restart stands. */
    public void propose(Bytes value) {
        if (requireNonNull(agreement).awaitsProposal()) {
            agreement.propose(value);
        }
    }

    @Override
    public Receipt receive(int from, MultiValuedMessage message) {
        return agreement == null ? Receipt.EARLY : agreement.receive(from, message);
    }

    private void decide(Decision decision) {
        host.say(Host.EVERYONE, new Decided(decision.proof()));
        host.retire(said -> said instanceof Decided, decision.value());
    }
}
