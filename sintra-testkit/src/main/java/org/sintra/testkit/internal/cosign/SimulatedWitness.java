package org.sintra.testkit.internal.cosign;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.tree.Line;
import org.sintra.cosign.internal.tree.TreeHost;
import org.sintra.cosign.internal.tree.TreeMachine;
import org.sintra.cosign.internal.tree.TreeMessage;
import org.sintra.cosign.internal.tree.TreeMessage.Report;
import org.sintra.cosign.internal.tree.Vote;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;

/** A witness's machine, with one processor and an uplink of 1 Gbit/s. A faulty one runs the same machine, and twists what that says. */
final class SimulatedWitness implements TreeHost {
    private static final int UPLINK_BYTES_PER_MICRO = 125;
    private static final int HASHED_BYTES_PER_MICRO = 1500;
    private static final long CONNECT_TIMEOUT_MICROS = 3000 * Timeline.MILLISECOND;
    private static final long DAWDLE_MICROS = 20_000 * Timeline.MILLISECOND;

    final Field world;
    final Cosigner self;
    final Conduct conduct;
    final List<Wire> wires = new ArrayList<>();
    final Set<Hash> accepted = new HashSet<>();
    TreeMachine machine;
    long sentBytes;

    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private long processorFreeAt;
    private long uplinkFreeAt;

    SimulatedWitness(Field world, Cosigner self) {
        this.world = world;
        this.self = self;
        this.conduct = world.setting.conducts().get(self.index());
        this.machine = new TreeMachine(this, self);
    }

    /** Runs a task as soon as the processor is free, and after those that were waiting. */
    void run(Runnable task) {
        tasks.add(task);
        if (tasks.size() == 1) {
            runNext();
        }
    }

    void charge(long micros) {
        processorFreeAt = Math.max(processorFreeAt, world.timeline.now()) + micros;
    }

    void chargeHashing(int bytes) {
        charge(bytes / HASHED_BYTES_PER_MICRO);
    }

    void upload(int bytes, Runnable whenOut) {
        long now = world.timeline.now();
        sentBytes += bytes;
        uplinkFreeAt = Math.max(Math.max(uplinkFreeAt, processorFreeAt), now) + bytes / UPLINK_BYTES_PER_MICRO;
        world.timeline.after(uplinkFreeAt - now, () -> run(whenOut));
    }

    void restart() {
        world.trace(() -> this + " restarts");
        wires.forEach(Wire::hangUp);
        machine = new TreeMachine(this, self);
    }

    boolean keepsLinesOpen() {
        return conduct == Conduct.STALLS || conduct == Conduct.DAWDLES || conduct == Conduct.WITHHOLDS;
    }

    /** Says what this witness makes of a message of its machine. */
    void twist(TreeMessage message, Consumer<TreeMessage> out) {
        if (!(message instanceof Report report)) {
            out.accept(message);
            return;
        }
        switch (conduct) {
            case STALLS -> {}
            case DAWDLES -> world.timeline.after(DAWDLE_MICROS, () -> out.accept(report));
            case FORGES -> out.accept(new Report(report.vote(), report.voters(), self.sign(Bytes.EMPTY)));
            case GARBLES ->
                out.accept(new Report(report.vote(), report.voters(), Bytes.wrap(world.bytes(Bls.SIGNATURE_BYTES))));
            case SLANDERS -> out.accept(new Report(Vote.REFUSE, report.voters(), report.aggregate()));
            case BOASTS ->
                out.accept(new Report(
                        report.vote(),
                        Mask.of(IntStream.range(0, world.size()).boxed().toList()),
                        report.aggregate()));
            case REPEATS -> List.of(report, report).forEach(out);
            default -> out.accept(report);
        }
    }

    @Override
    public Line dial(int witness, Line.Listener listener) {
        Wire near = new Wire(this);
        SimulatedWitness callee = world.witnesses.get(witness);
        near.listen(listener);
        wires.add(near);
        if (callee.conduct == Conduct.SILENT) {
            later(CONNECT_TIMEOUT_MICROS, near::onGone);
        } else if (callee.conduct == Conduct.DOWN || leavesOut(witness)) {
            later(world.delay() + world.delay(), near::onGone);
        } else {
            world.timeline.after(world.delay() + world.delay(), () -> run(() -> near.connect(callee.accept(near))));
        }
        return near;
    }

    @Override
    public void after(Duration delay, Runnable action) {
        later((long) (TimeUnit.MICROSECONDS.convert(delay) * world.setting.timerScale()), action);
    }

    @Override
    public void check(int root, Bytes statement, Consumer<Vote> then) {
        if (conduct != Conduct.REFUSES) {
            accepted.add(statement.hash());
        }
        later(
                world.random.nextInt(1 + world.setting.jitterMicros()),
                () -> then.accept(conduct == Conduct.REFUSES ? Vote.REFUSE : Vote.SIGN));
    }

    @Override
    public void fault(int witness, String what) {
        world.trace(() -> this + " says that " + witness + " " + what);
        Violation.unless(
                !world.witnesses.get(witness).conduct.isHonest(),
                "blame: %s says that the honest %s %s",
                this,
                witness,
                what);
    }

    @Override
    public void turnedAway(String why) {
        throw new Violation("blame: " + this + " turns a caller away, since " + why);
    }

    @Override
    public String toString() {
        return self.index() + (conduct == Conduct.ACCEPTS ? "" : " (" + conduct + ")");
    }

    private boolean leavesOut(int leaf) {
        return (conduct == Conduct.THINS || conduct == Conduct.WITHHOLDS) && leaf % 2 == 0;
    }

    private Wire accept(Wire caller) {
        Wire far = new Wire(this);
        far.listen(machine.accept(far));
        far.connect(caller);
        wires.add(far);
        return far;
    }

    /** A restart cancels it. */
    private void later(long micros, Runnable action) {
        TreeMachine life = machine;
        world.timeline.after(
                micros,
                () -> run(() -> {
                    if (life.equals(machine)) {
                        action.run();
                    }
                }));
    }

    private void runNext() {
        world.timeline.after(Math.max(0, processorFreeAt - world.timeline.now()), () -> {
            world.running = Optional.of(this);
            tasks.element().run();
            world.running = Optional.empty();
            tasks.remove();
            if (!tasks.isEmpty()) {
                runNext();
            }
        });
    }
}
