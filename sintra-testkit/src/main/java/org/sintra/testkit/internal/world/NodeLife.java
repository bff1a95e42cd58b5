package org.sintra.testkit.internal.world;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Engine;
import org.sintra.internal.runtime.Footing;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.runtime.Observer;
import org.sintra.internal.runtime.Recollection;
import org.sintra.internal.runtime.Scheduler;

/** A simulated node's process, from one start to the next: its engine, and the network and clock as that sees them. */
final class NodeLife implements Network, Scheduler, Observer {
    final Ledger.WatchedKeyring keyring;
    final Engine engine;
    final List<Runnable> checks = new ArrayList<>();

    final List<Runnable> lastWishes = new ArrayList<>();
    private final SimulatedNode node;
    private final World world;
    private final Journal journal;
    private @Nullable Instance<?, ?> instance;
    private boolean hasEnded;

    NodeLife(SimulatedNode node, Ledger.WatchedKeyring keyring, Journal journal) {
        this.node = node;
        this.world = node.world();
        this.keyring = keyring;
        this.journal = journal;
        this.engine =
                new Engine(keyring, journal, this, this, this, world.settings().earlyBytes());
    }

    <M extends Message, T extends Machine<M>> Instance<M, T> open(Blueprint<M, T> blueprint) {
        try {
            Instance<M, T> opened = engine.open(Recollection.load(blueprint, journal, Footing.of(keyring)));
            instance = opened;
            return opened;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<Machine<?>> machine() {
        return Optional.ofNullable(instance).flatMap(Instance::machine);
    }

    void end() {
        hasEnded = true;
        engine.stop();
        lastWishes.forEach(Runnable::run);
        lastWishes.clear();
    }

    void after(long micros, Runnable action) {
        world.timeline().after(micros, () -> run(action));
    }

    /** Takes one step, and checks the bounds after it. */
    void run(Runnable action) {
        if (hasEnded) {
            return;
        }
        try {
            action.run();
        } catch (UncheckedIOException e) {
            crashed(e);
        }
        if (node.isHonest() && !hasEnded) {
            checkEarlyMessages();
            checks.forEach(Runnable::run);
        }
    }

    @Override
    public boolean isWritable(Link link) {
        return node.isWritable(link);
    }

    @Override
    public void send(Link link, Packet packet) {
        keyring.onSent(packet.bytes());
        node.send(link, packet.bytes());
    }

    @Override
    public void flush() {}

    @Override
    public void soon(Runnable task) {
        after(0, task);
    }

    @Override
    public void after(Duration delay, Runnable task) {
        after(world.schedule().timer(TimeUnit.MICROSECONDS.convert(delay)), task);
    }

    @Override
    public void offload(Work work) {
        // With RSA, votes wait for the workers, so these are at times slower than several message delays.
        boolean isSlow = world.settings().isRsa() && world.random().nextInt(8) == 0;
        after(world.schedule().work() * (isSlow ? 30 : 1), () -> perform(work).run());
    }

    /** The process may die before the write, or after it and before it hears of it. */
    @Override
    public void persist(Work work) {
        after(world.schedule().sync() / 2, () -> after(world.schedule().sync() / 2, perform(work)));
    }

    @Override
    public Duration hedgeDelay(Duration roundTrip) {
        return world.settings().hedgeDelay();
    }

    @Override
    public void fault(int accused, String what) {
        world.trace(() -> node + " reports " + accused + " " + what);
        if (node.isHonest()) {
            world.onFault(node, accused, what);
        }
    }

    @Override
    public void event(Event event) {
        if (node.isHonest()) {
            world.trace(() -> node + " notes " + event);
            world.onEvent(event);
        }
    }

    @Override
    public void ended(InstanceId id) {}

    @Override
    public void rested(InstanceId id) {}

    @Override
    public void crashed(Throwable cause) {
        node.onFailure(cause);
    }

    private Runnable perform(Work work) {
        try {
            return work.run();
        } catch (IOException | RuntimeException e) {
            return () -> crashed(e);
        }
    }

    private void checkEarlyMessages() {
        for (int peer = 0; peer < world.parties(); peer++) {
            if (engine.earlyBytes(peer) > world.settings().earlyBytes()) {
                throw new Violation("memory: " + node + " holds " + engine.earlyBytes(peer)
                        + " bytes of early messages from " + peer);
            }
        }
    }
}
