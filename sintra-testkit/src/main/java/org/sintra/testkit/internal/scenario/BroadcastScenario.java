package org.sintra.testkit.internal.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.internal.broadcast.BroadcastMachine;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.ConsistentMachine;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.ReliableMachine;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** One broadcast from a random sender. */
public final class BroadcastScenario implements Scenario {
    /** Which broadcast is run. */
    public enum Kind {
        RELIABLE,
        CONSISTENT,
        /** Consistent, with each application handing its closing to all the others. */
        VERIFIABLE
    }

    private final World world;
    private final Kind kind;
    private final InstanceId id;
    private final SimulatedNode sender;
    private final Outputs<Bytes> outputs;
    private final List<Consumer<Closing>> closingTakers = new ArrayList<>();
    private final List<Bytes> sent = new ArrayList<>();
    private Optional<Closing> handedOn = Optional.empty();

    public BroadcastScenario(World world, String name, Kind kind) {
        this.world = world;
        this.kind = kind;
        // A faulty sender is the hard case, so it comes up more often than its share.
        List<SimulatedNode> byzantine =
                world.nodes().stream().filter(node -> !node.isHonest()).toList();
        this.sender = world.pick(byzantine.isEmpty() || world.random().nextBoolean() ? world.nodes() : byzantine);
        this.id = new InstanceId(name, sender.party());
        this.outputs = new Outputs<>(
                world,
                (node, payload) -> Violation.unless(
                        !sender.isHonest() || sent.contains(payload),
                        "validity: %s delivers %s, but %s was sent",
                        node,
                        payload,
                        sent));
    }

    @Override
    public void start(SimulatedNode node) {
        outputs.onStart(node);
        node.after(Scenario.soon(world), () -> {
            if (kind == Kind.RELIABLE) {
                send(node, node.open(ReliableMachine.blueprint(id, payload -> outputs.add(node, payload))));
            } else {
                startConsistent(node);
            }
            outputs.onOpened(node);
        });
    }

    @Override
    public void finish() {
        if (Outputs.takesPart(sender) || (kind != Kind.CONSISTENT && outputs.hasAnyCorrectNode())) {
            outputs.checkAllHaveOne();
        }
    }

    private void startConsistent(SimulatedNode node) {
        Instance<ConsistentMessage, ConsistentMachine> instance = node.open(ConsistentMachine.blueprint(id, closing -> {
            outputs.add(node, closing.payload());
            if (kind == Kind.VERIFIABLE && node.isHonest() && handedOn.isEmpty()) {
                handOn(closing);
            }
        }));
        Consumer<Closing> taker =
                closing -> node.after(Scenario.soon(world), () -> instance.input(machine -> machine.deliver(closing)));
        closingTakers.add(taker);
        handedOn.ifPresent(taker);
        send(node, instance);
    }

    private void handOn(UncheckedClosing unchecked) {
        Closing closing = unchecked
                .check(world.ledger().verifier(), id.scope(InstanceKind.CONSISTENT_BROADCAST))
                .orElseThrow(() -> new Violation("verifiability: an honest party's closing does not pass the check"));
        handedOn = Optional.of(closing);
        closingTakers.forEach(taker -> taker.accept(closing));
    }

    private void send(SimulatedNode node, Instance<?, ? extends BroadcastMachine<?>> instance) {
        if (node.party() == id.sender()) {
            Bytes payload = Scenario.payload(world, node + " says " + sent.size());
            sent.add(payload);
            instance.input(machine -> machine.send(payload));
        }
    }
}
