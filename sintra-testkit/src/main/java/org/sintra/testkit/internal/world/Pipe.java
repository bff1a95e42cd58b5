package org.sintra.testkit.internal.world;

import java.util.ArrayDeque;
import java.util.Deque;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Traffic;

/** One direction of one connection. Like TCP it keeps the order, has a buffer that fills up, and loses all when it breaks. */
final class Pipe {
    private record InFlight(Transfer transfer, long due) {}

    private final World world;
    private final SimulatedNode from;
    private final SimulatedNode to;
    private final Traffic traffic;
    private final Deque<InFlight> inFlight = new ArrayDeque<>();
    private long bytes;
    private boolean isOpen;
    private boolean isBroken;

    Pipe(World world, SimulatedNode from, SimulatedNode to, Traffic traffic) {
        this.world = world;
        this.from = from;
        this.to = to;
        this.traffic = traffic;
    }

    boolean hasRoom() {
        return bytes < world.settings().pipeBytes();
    }

    void send(Bytes packet) {
        if (isBroken) {
            return;
        }
        Transfer transfer = new Transfer(from, to, traffic, packet);
        world.onSent(transfer);
        inFlight.add(
                new InFlight(transfer, world.timeline().now() + world.schedule().delay(transfer)));
        bytes += packet.size();
        if (inFlight.size() == 1) {
            awaitNext();
        }
    }

    /** The receiving end has taken up the connection. */
    void open() {
        isOpen = true;
        awaitNext();
    }

    void breakOff() {
        isBroken = true;
        inFlight.clear();
    }

    /** Whether the schedule still holds the next packet back. */
    boolean isHeld() {
        return !inFlight.isEmpty() && world.schedule().holds(inFlight.getFirst().transfer());
    }

    void deliverNext() {
        InFlight next = inFlight.poll();
        if (next == null) {
            return;
        }
        boolean wasFull = !hasRoom();
        bytes -= next.transfer().packet().size();
        awaitNext();
        for (int copies = world.schedule().duplicates(next.transfer()) ? 2 : 1; copies > 0; copies--) {
            to.receive(new Link(from.party(), traffic), next.transfer());
        }
        if (wasFull && hasRoom()) {
            from.onWritable(new Link(to.party(), traffic));
        }
    }

    private void awaitNext() {
        if (isOpen && !inFlight.isEmpty()) {
            world.timeline()
                    .after(
                            Math.max(
                                    0,
                                    inFlight.getFirst().due() - world.timeline().now()),
                            () -> {
                                if (isHeld()) {
                                    world.hold(this);
                                } else {
                                    deliverNext();
                                }
                            });
        }
    }
}
