package org.sintra.testkit.internal.scenario;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.sintra.internal.binary.PlainMachine;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.runtime.Instance;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** A plain binary agreement on random proposals, which are often unanimous among the honest. */
public final class PlainScenario implements Scenario {
    private final World world;
    private final InstanceId id;
    private final Predicate<SimulatedNode> proposal;
    private final Set<Boolean> honestProposals = new HashSet<>();
    private final Outputs<Boolean> outputs;

    public PlainScenario(World world, String name) {
        this(world, name, proposals(world));
    }

    public PlainScenario(World world, String name, Predicate<SimulatedNode> proposal) {
        this.world = world;
        this.id = new InstanceId(name);
        this.proposal = proposal;
        this.outputs = new Outputs<>(
                world,
                (node, bit) -> Violation.unless(
                        honestProposals.contains(bit),
                        "validity: %s decides %s, which no honest party proposed",
                        node,
                        bit));
    }

    @Override
    public void start(SimulatedNode node) {
        outputs.onStart(node);
        node.after(Scenario.soon(world), () -> {
            Instance<?, PlainMachine> instance = node.open(PlainMachine.blueprint(id, bit -> outputs.add(node, bit)));
            boolean bit = proposal.test(node);
            node.after(Scenario.soon(world), () -> {
                if (node.isHonest()) {
                    honestProposals.add(bit);
                }
                instance.input(machine -> machine.propose(bit));
            });
        });
    }

    @Override
    public void finish() {
        outputs.checkAllHaveOne();
    }

    private static Predicate<SimulatedNode> proposals(World world) {
        boolean isUnanimous = world.random().nextInt(4) == 0;
        boolean common = world.random().nextBoolean();
        return node -> isUnanimous ? node.isHonest() == common : world.random().nextBoolean();
    }
}
