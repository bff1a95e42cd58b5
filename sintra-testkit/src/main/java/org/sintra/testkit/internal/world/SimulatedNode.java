package org.sintra.testkit.internal.world;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.net.Link;
import org.sintra.internal.runtime.Engine;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.disk.SimulatedDisk;

/** A real {@link Engine} and journal in a simulated {@link World}. A Byzantine party may have two under one key. */
public final class SimulatedNode {
    private final World world;
    private final int party;
    private final String label;
    private final boolean isHonest;
    private final Map<Link, Pipe> pipes = new LinkedHashMap<>();

    private SimulatedDisk disk;
    private Optional<Journal.Rejoin> rejoin = Optional.empty();
    private NodeLife life;
    private Filter filter = Filter.HONEST;
    private @Nullable SimulatedNode eavesdropper;
    private boolean hasCrashed;
    private boolean isDiskDoomed;

    SimulatedNode(World world, int party, String label, boolean isHonest) {
        this.world = world;
        this.party = party;
        this.label = label;
        this.isHonest = isHonest;
        this.disk = new SimulatedDisk(world.random());
        this.life = newLife();
    }

    public World world() {
        return world;
    }

    public int party() {
        return party;
    }

    public Keyring keyring() {
        return life.keyring;
    }

    /** Opens the instance that the run is about, from its journal. */
    public <M extends Message, T extends Machine<M>> Instance<M, T> open(Blueprint<M, T> blueprint) {
        return life.open(blueprint);
    }

    /** Its machine, to look at, if that is an atomic channel's and is running. */
    public Optional<AtomicMachine> channel() {
        return machine(AtomicMachine.class);
    }

    /** Its machine, to look at, if that is of this type and is running. */
    public <T> Optional<T> machine(Class<T> type) {
        return life.machine().filter(type::isInstance).map(type::cast);
    }

    /** The bytes of early messages that it holds. */
    public long earlyBytes() {
        return IntStream.range(0, world.parties())
                .mapToLong(life.engine::earlyBytes)
                .sum();
    }

    public Disk disk() {
        return disk;
    }

    /** Runs an action when its present process ends, for whatever reason. */
    public void whenEnded(Runnable action) {
        life.lastWishes.add(action);
    }

    public long diskBytes() {
        return disk.usedBytes();
    }

    /** Lets its twin hear all that it hears. */
    public void shareInputWith(SimulatedNode twin) {
        eavesdropper = twin;
    }

    /** Whether it follows the protocol for as long as it runs. Safety is promised to these nodes. */
    public boolean isHonest() {
        return isHonest;
    }

    /** Whether it is honest and has not stopped for good. Progress is promised to these nodes, restarts or not. */
    public boolean isCorrect() {
        return isHonest && !hasCrashed;
    }

    public boolean hasLostDisk() {
        return rejoin.isPresent();
    }

    public void setFilter(Filter newFilter) {
        checkState(!isHonest);
        filter = newFilter;
    }

    /** Runs an action at this node later, unless it has crashed or restarted by then. */
    public void after(long micros, Runnable action) {
        life.after(micros, action);
    }

    /** Likewise, once nothing else can happen. */
    public void atRest(Runnable action) {
        NodeLife present = life;
        world.atRest(() -> present.run(action));
    }

    /** Adds a check that runs after each of this node's steps, until it restarts. */
    public void checkAfterEachStep(Runnable check) {
        life.checks.add(check);
    }

    /** Stops for good. On some of its connections, what it had sent is lost too. */
    public void crash() {
        world.trace(() -> this + " crashes");
        hasCrashed = true;
        life.end();
        pipes.values().stream().filter(pipe -> world.random().nextBoolean()).forEach(Pipe::breakOff);
    }

    /** Kills the process, or cuts the power so that what is not synced is lost or torn, and starts it again. */
    public void restart() {
        if (hasCrashed) {
            return;
        }
        boolean cutsPower = world.random().nextInt(3) > 0;
        world.trace(() -> this + (cutsPower ? " loses power" : " is killed") + " and restarts");
        life.end();
        if (cutsPower) {
            disk.crash();
        }
        disk.heal();
        isDiskDoomed = false;
        life = newLife();
        world.onRestart(this);
    }

    /** Restarts in the middle of one of its next few writes. */
    public void restartWhileWriting() {
        isDiskDoomed = true;
        disk.failAfter(1 + world.random().nextInt(8));
    }

    /** Starts again on an empty disk, in the documented way. */
    public void loseDisk() {
        world.trace(() -> this + " loses its disk");
        byte[] nonce = new byte[16];
        world.random().nextBytes(nonce);
        rejoin = Optional.of(new Journal.Rejoin(Bytes.wrap(nonce), List.of(), List.of()));
        disk = new SimulatedDisk(world.random());
        restart();
    }

    /** Sends a packet past the engine and the filter. */
    public void inject(Link link, Bytes packet) {
        Pipe pipe = pipes.get(link);
        if (pipe != null) {
            pipe.send(packet);
        }
    }

    @Override
    public String toString() {
        return label;
    }

    boolean isWritable(Link link) {
        Pipe pipe = pipes.get(link);
        return pipe != null && pipe.hasRoom();
    }

    void send(Link link, Bytes packet) {
        filter.rewrite(link, packet).forEach(rewritten -> inject(link, rewritten));
    }

    void attach(Link link, Pipe pipe) {
        pipes.put(link, pipe);
        life.run(() -> life.engine.linkUp(link));
    }

    void detach(Link link) {
        pipes.remove(link);
        life.run(() -> life.engine.linkDown(link));
    }

    void receive(Link link, Transfer transfer) {
        life.run(() -> {
            world.trace(transfer::toString);
            world.schedule().delivered(transfer);
            life.engine.received(link, transfer.parts());
            if (eavesdropper != null) {
                eavesdropper.life.engine.received(link, transfer.parts());
            }
        });
    }

    void onWritable(Link link) {
        life.run(() -> life.engine.writable(link));
    }

    /** The engine has stopped on an exception. */
    void onFailure(Throwable cause) {
        if (cause instanceof Violation violation) {
            throw violation;
        }
        if (isDiskDoomed && (cause instanceof IOException || cause instanceof UncheckedIOException)) {
            life.end();
            world.timeline().after(0, this::restart);
        } else if (isHonest) {
            throw new Violation("crash: " + label + " threw " + cause, cause);
        } else {
            // A Byzantine node's engine may be led astray by its own twin or filter. It then just falls silent.
            world.trace(() -> label + " stops on " + cause);
            life.end();
        }
    }

    private NodeLife newLife() {
        return new NodeLife(this, world.ledger().keyring(party), Journal.on(disk, world.random(), rejoin));
    }
}
