package org.sintra.testkit.internal.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sintra.internal.binary.Bias;
import org.sintra.internal.binary.Negotiable;
import org.sintra.internal.binary.ValidatedMachine;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** A validated agreement on random proposals. Sometimes only one bit has a valid proof. */
public final class ValidatedScenario implements Scenario {
    private final World world;
    private final InstanceId id;
    private final Bias bias;
    private final List<Boolean> validBits;
    private final Map<SimulatedNode, Set<Boolean>> proposals = new LinkedHashMap<>();
    private final Outputs<Boolean> outputs;

    public ValidatedScenario(World world, String name, boolean isBiased) {
        this.world = world;
        this.id = new InstanceId(name);
        this.bias = isBiased ? Bias.to(world.random().nextBoolean()) : Bias.NONE;
        this.validBits = world.random().nextInt(5) == 0 ? List.of(world.random().nextBoolean()) : List.of(false, true);
        this.outputs = new Outputs<>(
                world,
                (node, bit) -> Violation.unless(
                        validBits.contains(bit), "validity: %s decides %s, which has no proof", node, bit));
    }

    /** What counts as the proof for a bit, if that bit is valid. */
    public static Bytes proofOf(boolean bit) {
        return Bytes.utf8(bit + " holds");
    }

    @Override
    public void start(SimulatedNode node) {
        boolean bit = node.isHonest() ? world.pick(validBits) : world.random().nextBoolean();
        proposals.computeIfAbsent(node, unused -> new HashSet<>()).add(bit);
        outputs.onStart(node);
        Negotiable proposal = new Negotiable(
                bit, Scenario.payload(world, new String(proofOf(bit).unwrap(), UTF_8) + ", says " + node));
        node.after(Scenario.soon(world), () -> {
            Instance<?, ValidatedMachine> instance = node.open(ValidatedMachine.blueprint(id, bias, decided -> {
                outputs.add(node, decided.bit());
                Violation.unless(
                        !node.isHonest() || isValid(decided),
                        "validity: %s decides with the bad proof %s",
                        node,
                        decided);
            }));
            node.after(
                    Scenario.soon(world),
                    () -> instance.input(machine -> {
                        machine.validateWith(value -> !node.isHonest() || isValid(value));
                        machine.propose(proposal);
                    }));
        });
    }

    @Override
    public void finish() {
        outputs.checkAllHaveOne();
        boolean decided = outputs.value().orElseThrow();
        long against = world.correctNodes().stream()
                .filter(node -> Outputs.takesPart(node) && Set.of(!decided).equals(proposals.get(node)))
                .count();
        Violation.unless(
                bias != Bias.to(!decided) || against <= world.quorums().faults(),
                "bias: %s was decided, although %s honest parties proposed the bias",
                decided,
                against);
    }

    private boolean isValid(Negotiable value) {
        return validBits.contains(value.bit())
                && new String(value.proof().unwrap(), UTF_8).startsWith(value.bit() + " holds");
    }
}
