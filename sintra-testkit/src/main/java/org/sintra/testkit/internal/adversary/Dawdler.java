package org.sintra.testkit.internal.adversary;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Holds each of its proposals back for most of the hedge delay, so that it slows its slots and still wins them. */
final class Dawdler extends Tamperer {
    private final long delay;

    Dawdler(SimulatedNode node) {
        super(node);
        delay = TimeUnit.MICROSECONDS.convert(world.settings().hedgeDelay()) * world.pick(List.of(8, 10, 12)) / 10;
    }

    @Override
    protected List<ConsistentMessage> consistent(Scope scope, ConsistentMessage message) {
        if (!(message instanceof ConsistentMessage.Send)) {
            return List.of(message);
        }
        Link link = new Link(recipient(), Traffic.VOTES);
        Bytes packet = contents().encode();
        node.after(delay, () -> node.inject(link, packet));
        return List.of();
    }
}
