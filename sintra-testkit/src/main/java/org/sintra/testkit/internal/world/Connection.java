package org.sintra.testkit.internal.world;

import java.util.List;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Traffic;

/** The connection between two parties for one kind of traffic. Its two ends learn of a new one at different times. */
public final class Connection {
    private final World world;
    private final int lower;
    private final int higher;
    private final Traffic traffic;
    private List<Pipe> pipes = List.of();
    private List<SimulatedNode> ends = List.of();
    private long generation;

    Connection(World world, int lower, int higher, Traffic traffic) {
        this.world = world;
        this.lower = lower;
        this.higher = higher;
        this.traffic = traffic;
    }

    /** Loses all that is in flight, and connects again after the given times, one for each end. */
    public void replace(long lowerMicros, long higherMicros) {
        long current = ++generation;
        if (!pipes.isEmpty()) {
            world.trace(() -> "the connection for " + traffic + " between " + lower + " and " + higher + " breaks");
            pipes.forEach(Pipe::breakOff);
            ends.get(0).detach(new Link(higher, traffic));
            ends.get(1).detach(new Link(lower, traffic));
        }
        SimulatedNode low = world.nodeFacing(lower, higher);
        SimulatedNode high = world.nodeFacing(higher, lower);
        Pipe upwards = new Pipe(world, low, high, traffic);
        Pipe downwards = new Pipe(world, high, low, traffic);
        pipes = List.of(upwards, downwards);
        ends = List.of(low, high);
        world.timeline().after(lowerMicros, () -> attach(current, low, higher, upwards, downwards));
        world.timeline().after(higherMicros, () -> attach(current, high, lower, downwards, upwards));
    }

    boolean joins(int party) {
        return party == lower || party == higher;
    }

    private void attach(long ofGeneration, SimulatedNode end, int peer, Pipe out, Pipe in) {
        if (ofGeneration == generation) {
            end.attach(new Link(peer, traffic), out);
            in.open();
        }
    }
}
