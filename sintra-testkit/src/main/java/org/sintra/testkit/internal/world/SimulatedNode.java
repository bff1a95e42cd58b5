package org.sintra.testkit.internal.world;

import static com.google.common.base.Preconditions.checkState;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Engine;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.runtime.Observer;
import org.sintra.internal.runtime.Scheduler;
import org.sintra.internal.wire.Bytes;

/** A real {@link Engine} in a simulated {@link World}. A Byzantine party may have two of these under one key. */
public final class SimulatedNode {
    private final World world;
    private final int party;
    private final String label;
    private final boolean isHonest;
    private final Keyring keyring;
    private final Engine engine;
    private final Map<Link, Pipe> pipes = new LinkedHashMap<>();
    private final List<Runnable> boundChecks = new ArrayList<>();
    private Filter filter = Filter.HONEST;
    private @Nullable Instance<?, ?> instance;
    private @Nullable SimulatedNode eavesdropper;
    private boolean hasCrashed;

    SimulatedNode(World world, int party, String label, boolean isHonest, Keyring keyring) {
        this.world = world;
        this.party = party;
        this.label = label;
        this.isHonest = isHonest;
        this.keyring = keyring;
        Surroundings surroundings = new Surroundings();
        this.engine = new Engine(
                keyring,
                surroundings,
                surroundings,
                surroundings,
                world.settings().earlyBytes());
    }

    public World world() {
        return world;
    }

    public int party() {
        return party;
    }

    public Keyring keyring() {
        return keyring;
    }

    /** Opens the instance that the run is about. */
    public <M extends Message, T extends Machine<M>> Instance<M, T> open(Blueprint<M, T> blueprint) {
        Instance<M, T> opened = engine.open(blueprint);
        instance = opened;
        return opened;
    }

    /** Its machine, to look at, if that is a channel's and is running. */
    public Optional<AtomicMachine> channel() {
        return Optional.ofNullable(instance)
                .flatMap(Instance::machine)
                .filter(AtomicMachine.class::isInstance)
                .map(AtomicMachine.class::cast);
    }

    /** The bytes of early messages that it holds. */
    public long earlyBytes() {
        return IntStream.range(0, world.parties()).mapToLong(engine::earlyBytes).sum();
    }

    /** Lets its twin hear all that it hears. */
    public void shareInputWith(SimulatedNode twin) {
        eavesdropper = twin;
    }

    /** Whether it follows the protocol for as long as it runs. Safety is promised to these nodes. */
    public boolean isHonest() {
        return isHonest;
    }

    /** Whether it is honest and has not crashed. Progress is promised to these nodes. */
    public boolean isCorrect() {
        return isHonest && !hasCrashed;
    }

    public void setFilter(Filter newFilter) {
        checkState(!isHonest);
        filter = newFilter;
    }

    /** Runs an action at this node later, unless it has crashed by then. */
    public void after(long micros, Runnable action) {
        world.timeline().after(micros, () -> run(action));
    }

    /** Adds a check that runs after each of this node's steps. */
    public void checkAfterEachStep(Runnable check) {
        boundChecks.add(check);
    }

    /** Stops for good. On some of its connections, what it had sent is lost too. */
    public void crash() {
        world.trace(() -> this + " crashes");
        hasCrashed = true;
        pipes.values().stream().filter(pipe -> world.random().nextBoolean()).forEach(Pipe::breakOff);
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

    void attach(Link link, Pipe pipe) {
        pipes.put(link, pipe);
        run(() -> engine.linkUp(link));
    }

    void detach(Link link) {
        pipes.remove(link);
        run(() -> engine.linkDown(link));
    }

    void receive(Link link, Transfer transfer) {
        run(() -> {
            world.trace(transfer::toString);
            world.schedule().delivered(transfer);
            engine.received(link, transfer.packet());
            if (eavesdropper != null) {
                eavesdropper.engine.received(link, transfer.packet());
            }
        });
    }

    void onWritable(Link link) {
        run(() -> engine.writable(link));
    }

    private void run(Runnable action) {
        if (!hasCrashed) {
            action.run();
            if (isHonest) {
                checkEarlyMessages();
                boundChecks.forEach(Runnable::run);
            }
        }
    }

    private void checkEarlyMessages() {
        for (int peer = 0; peer < world.parties(); peer++) {
            if (engine.earlyBytes(peer) > world.settings().earlyBytes()) {
                throw new Violation("memory: " + this + " holds " + engine.earlyBytes(peer)
                        + " bytes of early messages from " + peer);
            }
        }
    }

    private final class Surroundings implements Network, Scheduler, Observer {
        @Override
        public boolean isWritable(Link link) {
            Pipe pipe = pipes.get(link);
            return pipe != null && pipe.hasRoom();
        }

        @Override
        public void send(Link link, Packet packet) {
            filter.rewrite(link, packet.bytes()).forEach(rewritten -> inject(link, rewritten));
        }

        @Override
        public void flush() {}

        @Override
        public void soon(Runnable task) {
            SimulatedNode.this.after(0, task);
        }

        @Override
        public void after(Duration delay, Runnable task) {
            SimulatedNode.this.after(world.schedule().timer(TimeUnit.MICROSECONDS.convert(delay)), task);
        }

        @Override
        public void offload(Supplier<Runnable> work) {
            SimulatedNode.this.after(world.schedule().work(), () -> doWork(work).run());
        }

        private Runnable doWork(Supplier<Runnable> work) {
            try {
                return work.get();
            } catch (RuntimeException e) {
                return () -> crashed(e);
            }
        }

        @Override
        public Duration hedgeDelay(Duration roundTrip) {
            return world.settings().hedgeDelay();
        }

        @Override
        public void fault(int accused, String what) {
            world.trace(() -> label + " reports " + accused + " " + what);
            if (isHonest) {
                world.onFault(SimulatedNode.this, accused, what);
            }
        }

        @Override
        public void event(Event event) {
            if (isHonest) {
                world.trace(() -> label + " notes " + event);
                world.onEvent(event);
            }
        }

        @Override
        public void crashed(Throwable cause) {
            if (cause instanceof Violation violation) {
                throw violation;
            }
            // A Byzantine node's engine may be led astray by its own twin or filter. It then just falls silent.
            if (isHonest) {
                throw new Violation("crash: " + label + " threw " + cause, cause);
            }
            world.trace(() -> label + " stops on " + cause);
        }
    }
}
