package org.sintra.testkit.internal.scenario;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** The one output of each honest node, which must be the same at all of them. */
final class Outputs<T> {
    private final World world;
    private final Map<SimulatedNode, T> byNode = new LinkedHashMap<>();
    private final BiConsumer<SimulatedNode, T> validityCheck;

    Outputs(World world, BiConsumer<SimulatedNode, T> validityCheck) {
        this.world = world;
        this.validityCheck = validityCheck;
    }

    void add(SimulatedNode node, T output) {
        world.trace(() -> node + " outputs " + output);
        if (!node.isHonest()) {
            return;
        }
        Violation.unless(!byNode.containsKey(node), "integrity: %s has a second output", node);
        byNode.forEach((other, theirs) -> Violation.unless(
                theirs.equals(output), "agreement: %s outputs %s, but %s output %s", node, output, other, theirs));
        validityCheck.accept(node, output);
        byNode.put(node, output);
    }

    Optional<T> value() {
        return byNode.values().stream().findFirst();
    }

    boolean hasAnyCorrectNode() {
        return byNode.keySet().stream().anyMatch(SimulatedNode::isCorrect);
    }

    void checkAllHaveOne() {
        for (SimulatedNode node : world.correctNodes()) {
            Violation.unless(byNode.containsKey(node), "progress: %s has no output", node);
        }
    }
}
