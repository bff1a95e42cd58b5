package org.sintra.testkit.internal.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.Set;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.multivalued.ArrayMachine;
import org.sintra.internal.multivalued.Order;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** A multi-valued agreement in which each node proposes a value of its own. A Byzantine node's may be invalid. */
public final class ArrayScenario implements Scenario {
    private static final String VALID = "ok ";

    private final World world;
    private final InstanceId id;
    private final Order order;
    private final Set<Bytes> proposals = new HashSet<>();
    private final Outputs<Bytes> outputs;

    public ArrayScenario(World world, String name, Order order) {
        this.world = world;
        this.id = new InstanceId(name);
        this.order = order;
        boolean isAllHonest = world.nodes().stream().allMatch(SimulatedNode::isHonest);
        this.outputs = new Outputs<>(world, (node, value) -> {
            Violation.unless(isValid(value), "validity: %s decides the invalid value %s", node, value);
            Violation.unless(
                    !isAllHonest || proposals.contains(value),
                    "validity: %s decides %s, which nobody proposed",
                    node,
                    value);
        });
    }

    @Override
    public void start(SimulatedNode node) {
        outputs.onStart(node);
        boolean isValid = node.isHonest() || world.random().nextInt(3) > 0;
        Bytes proposal = Scenario.payload(world, (isValid ? VALID : "no ") + node + " " + proposals.size());
        proposals.add(proposal);
        node.after(Scenario.soon(world), () -> {
            Instance<?, ArrayMachine> instance =
                    node.open(ArrayMachine.blueprint(id, order, value -> outputs.add(node, value)));
            node.after(
                    Scenario.soon(world),
                    () -> instance.input(
                            machine -> machine.propose(proposal, value -> !node.isHonest() || isValid(value))));
        });
    }

    @Override
    public void finish() {
        outputs.checkAllHaveOne();
    }

    private static boolean isValid(Bytes value) {
        return new String(value.unwrap(), UTF_8).startsWith(VALID);
    }
}
