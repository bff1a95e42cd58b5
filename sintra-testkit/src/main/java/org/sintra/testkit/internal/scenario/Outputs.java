package org.sintra.testkit.internal.scenario;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** The one output of each honest node, which must be the same at all of them. */
final class Outputs<T> {
    private final World world;
    private final Map<SimulatedNode, T> byNode = new LinkedHashMap<>();
    private final Set<SimulatedNode> sinceStart = new HashSet<>();
    private final BiConsumer<SimulatedNode, T> validityCheck;

    Outputs(World world, BiConsumer<SimulatedNode, T> validityCheck) {
        this.world = world;
        this.validityCheck = validityCheck;
    }

    /** A node that starts again must get its output again. */
    void onStart(SimulatedNode node) {
        sinceStart.remove(node);
    }

    /** The node has just opened the instance. An output from before a restart must have come again by now. */
    void onOpened(SimulatedNode node) {
        Violation.unless(
                !byNode.containsKey(node) || node.hasLostDisk() || sinceStart.contains(node),
                "durability: %s had an output that its journal does not hold",
                node);
    }

    void add(SimulatedNode node, T output) {
        world.trace(() -> node + " outputs " + output);
        if (!node.isHonest()) {
            return;
        }
        Violation.unless(sinceStart.add(node), "integrity: %s has a second output", node);
        byNode.forEach((other, theirs) -> Violation.unless(
                theirs.equals(output), "agreement: %s outputs %s, but %s output %s", node, output, other, theirs));
        validityCheck.accept(node, output);
        byNode.put(node, output);
    }

    Optional<T> value() {
        return byNode.values().stream().findFirst();
    }

    boolean hasAnyCorrectNode() {
        return byNode.keySet().stream().anyMatch(Outputs::takesPart);
    }

    /** A party that has lost its disk only listens in a broadcast or an agreement. */
    static boolean takesPart(SimulatedNode node) {
        return node.isCorrect() && !node.hasLostDisk();
    }

    void checkAllHaveOne() {
        for (SimulatedNode node : world.nodes()) {
            Violation.unless(!takesPart(node) || sinceStart.contains(node), "progress: %s has no output", node);
        }
    }
}
