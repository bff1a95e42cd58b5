package org.sintra.testkit.internal.scenario;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.sintra.channel.internal.fifo.FifoMachine;
import org.sintra.channel.internal.fifo.Mark;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** A reliable or a consistent channel. Every correct node must deliver every correct node's messages, unless it closes first. */
public final class FifoScenario implements Scenario {
    private final World world;
    private final InstanceId id;
    private final InstanceKind kind;
    private final ChannelSettings settings;
    private final LongSupplier openingTime;
    private final Consumer<ChannelUser> script;
    private final FifoLog log;
    private final Map<SimulatedNode, ChannelUser> users = new LinkedHashMap<>();

    /**
     * Runs a script at each node.
     *
     * @param openingTime gives the time at which a node opens the channel
     */
    public FifoScenario(
            World world,
            String name,
            InstanceKind kind,
            long retentionBytes,
            LongSupplier openingTime,
            Consumer<ChannelUser> script) {
        this.world = world;
        this.id = new InstanceId(name);
        this.kind = kind;
        this.settings = new ChannelSettings(true, retentionBytes);
        this.openingTime = openingTime;
        this.script = script;
        this.log = new FifoLog(world);
    }

    /** A channel under a random {@link ChannelLoad}, often with so little retention that laggards must jump. */
    public static FifoScenario random(World world, String name, InstanceKind kind) {
        return new FifoScenario(
                world,
                name,
                kind,
                ChannelScenario.randomRetention(world),
                () -> Scenario.soon(world),
                new ChannelLoad(world)::playPlain);
    }

    @Override
    public void start(SimulatedNode node) {
        node.after(openingTime.getAsLong(), () -> {
            ChannelUser earlier = users.get(node);
            if (node.hasLostDisk()) {
                log.onDiskLost(node);
            }
            long position =
                    earlier == null || node.hasLostDisk() || world.random().nextBoolean() ? 0 : earlier.position();
            ChannelUser user = new ChannelUser(
                    node,
                    (secrecy, application) -> FifoMachine.blueprint(id, kind, settings, application),
                    settings,
                    Optional.empty(),
                    log,
                    position);
            users.put(node, user);
            node.checkAfterEachStep(() -> {
                ChannelBounds.check(node, machineOf(node), user.outboxSize(), settings);
                marksOf(node).forEach(mark -> log.onPassed(node, mark));
            });
            script.accept(user);
        });
    }

    @Override
    public void finish() {
        List<ChannelUser> correct =
                users.values().stream().filter(user -> user.node().isCorrect()).toList();
        boolean isClosed = correct.stream().anyMatch(ChannelUser::isClosed);
        long votes = correct.stream()
                .filter(user -> user.isResumed() && user.hasVotedToClose())
                .count();
        Violation.unless(
                isClosed || votes <= world.quorums().faults(),
                "closing: %s correct parties voted, and it is open",
                votes);
        for (ChannelUser user : correct) {
            SimulatedNode node = user.node();
            Violation.unless(user.isClosed() == isClosed, "closing: it has closed elsewhere, but not at %s", node);
            checkAllIsRead(user);
            if (isClosed) {
                long counted = marksOf(node).stream().filter(Mark::isLast).count();
                Violation.unless(
                        counted > world.quorums().faults(), "closing: %s has closed on %s votes", node, counted);
            } else {
                checkValidity(node);
                checkTotality(node, correct.get(0).node());
            }
        }
    }

    private void checkAllIsRead(ChannelUser user) {
        SimulatedNode node = user.node();
        long end = marksOf(node).stream().mapToLong(Mark::count).sum();
        Violation.unless(
                user.position() == end, "progress: %s stands at %s of %s messages", node, user.position(), end);
        for (Mark mark : marksOf(node)) {
            Violation.unless(
                    settings.retentionBytes() < ChannelScenario.AMPLE_RETENTION_BYTES
                            || log.deliveredCount(node, mark.lane()) == mark.count(),
                    "agreement: %s skips messages of party %s, although all is still kept",
                    node,
                    mark.lane());
        }
    }

    /** What was reported durable must arrive even if its sender has failed since. */
    private void checkValidity(SimulatedNode node) {
        for (SimulatedNode sender : world.honestNodes()) {
            long durable = log.reportedDurableOf(sender.party());
            long delivered = machineOf(node).delivered(sender.party()).count();
            Violation.unless(
                    delivered >= durable,
                    "progress: %s has %s of the %s durable messages of %s",
                    node,
                    delivered,
                    durable,
                    sender);
            Violation.unless(
                    !sender.isCorrect() || sender.hasLostDisk() || durable == log.sentCountOf(sender.party()),
                    "progress: only %s messages of %s became durable",
                    durable,
                    sender);
        }
    }

    private void checkTotality(SimulatedNode node, SimulatedNode other) {
        Violation.unless(
                kind == InstanceKind.CONSISTENT_CHANNEL || marksOf(node).equals(marksOf(other)),
                "totality: %s ends on %s, and %s on %s",
                node,
                marksOf(node),
                other,
                marksOf(other));
    }

    private List<Mark> marksOf(SimulatedNode node) {
        return IntStream.range(0, world.parties())
                .mapToObj(machineOf(node)::delivered)
                .toList();
    }

    private static FifoMachine machineOf(SimulatedNode node) {
        return node.machine(FifoMachine.class).orElseThrow();
    }
}
