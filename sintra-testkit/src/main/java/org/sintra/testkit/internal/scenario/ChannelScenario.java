package org.sintra.testkit.internal.scenario;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.ChannelState;
import org.sintra.channel.internal.atomic.Labels;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** An atomic channel. Every correct node must deliver every correct node's messages, unless the channel closes first. */
public final class ChannelScenario implements Scenario {
    /** More than any run orders. */
    public static final long AMPLE_RETENTION_BYTES = 1 << 30;

    /** So few that the window of a secure channel moves on in a run. */
    static final int REMEMBERED_CIPHERTEXTS = 4;

    private final World world;
    private final InstanceId id;
    private final ChannelSettings settings;
    private final BiConsumer<ChannelScenario, ChannelUser> script;
    private final ChannelLog log;
    private final Map<SimulatedNode, ChannelUser> users = new LinkedHashMap<>();
    private final LongSupplier openingTime;
    private Optional<Eavesdropper> eavesdropper = Optional.empty();

    /**
     * Runs a script at each node.
     *
     * @param openingTime gives the time at which a node opens the channel
     */
    public ChannelScenario(
            World world,
            String name,
            ChannelSettings settings,
            LongSupplier openingTime,
            BiConsumer<ChannelScenario, ChannelUser> script) {
        this.world = world;
        this.id = new InstanceId(name);
        this.settings = settings;
        this.openingTime = openingTime;
        this.script = script;
        this.log = new ChannelLog(world);
    }

    /** A channel under a random {@link ChannelLoad}, often with so little retention that laggards must jump. */
    public static ChannelScenario random(World world, String name, boolean fastPath) {
        long retention = randomRetention(world);
        return new ChannelScenario(
                world,
                name,
                new ChannelSettings(fastPath, retention),
                () -> Scenario.soon(world),
                new ChannelLoad(world)::play);
    }

    /** Makes it a secure channel, before the run starts. */
    public ChannelScenario secure() {
        eavesdropper = Optional.of(new Eavesdropper(world));
        log.allowSkips();
        return this;
    }

    /** Present on a secure channel. */
    public Optional<Eavesdropper> eavesdropper() {
        return eavesdropper;
    }

    /** What an outsider makes of a message, which must be unlike every other. */
    public Ciphertext encrypt(Bytes message) {
        log.onEncryptedByOutsider(message);
        Hash label = Labels.ofOutsider(world.ledger().verifier(), id.scope(InstanceKind.SECURE_CHANNEL));
        return eavesdropper.orElseThrow().encryptorOf(Eavesdropper.OUTSIDER).encrypt(label, message);
    }

    static long randomRetention(World world) {
        return world.pick(List.of(1L, 16_384L, AMPLE_RETENTION_BYTES, AMPLE_RETENTION_BYTES));
    }

    public ChannelLog log() {
        return log;
    }

    /** Whether a correct node has sent something that no node has delivered. */
    public boolean hasUndelivered() {
        return world.correctNodes().stream().anyMatch(node -> log.undeliveredOf(node.party()) > 0);
    }

    @Override
    public void start(SimulatedNode node) {
        node.after(openingTime.getAsLong(), () -> {
            ChannelUser earlier = users.get(node);
            long position = earlier == null || world.random().nextBoolean() ? 0 : earlier.position();
            ChannelUser user = new ChannelUser(
                    node,
                    (secrecy, application) -> AtomicMachine.blueprint(id, settings, secrecy, application),
                    settings,
                    eavesdropper,
                    log,
                    position);
            watch(user);
            users.put(node, user);
            script.accept(this, user);
        });
    }

    @Override
    public void finish() {
        List<ChannelUser> correct =
                users.values().stream().filter(user -> user.node().isCorrect()).toList();
        boolean isClosed = correct.stream().anyMatch(ChannelUser::isClosed);
        long votes = correct.stream().filter(ChannelUser::hasVotedToClose).count();
        Violation.unless(
                isClosed || votes <= world.quorums().faults(),
                "closing: %s correct parties voted, and it is open",
                votes);
        Violation.unless(!isClosed || log.hasHonestCloseVote(), "closing: no honest party voted for it");
        for (ChannelUser user : correct) {
            SimulatedNode node = user.node();
            Violation.unless(user.isClosed() == isClosed, "closing: it has closed elsewhere, but not at %s", node);
            Violation.unless(
                    user.position() == log.size(),
                    "progress: %s stands at %s of %s messages",
                    node,
                    user.position(),
                    log.size());
            long missing = log.undeliveredOf(node.party());
            Violation.unless(
                    isClosed || missing == 0, "progress: %s messages of %s were never delivered", missing, node);
            Violation.unless(isClosed || user.isResumed(), "progress: %s was never let back in", node);
            log.checkComplete(node);
        }
    }

    /** Checks the node's machine after each step. */
    private void watch(ChannelUser user) {
        SimulatedNode node = user.node();
        ChannelState[] last = {node.channel().orElseThrow().state()};
        node.checkAfterEachStep(() -> node.channel().ifPresent(machine -> {
            ChannelBounds.check(node, machine, user.outboxSize(), settings);
            ChannelState state = machine.state();
            if (last[0].slot() < state.slot() && last[0].tips().equals(state.tips())) {
                throw new Violation("validity: " + node + " has decided slot " + last[0].slot() + " with nothing new");
            }
            last[0] = state;
        }));
    }
}
