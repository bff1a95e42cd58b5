package org.sintra.testkit.internal.adversary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.channel.internal.fifo.FifoMessage.Certified;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.internal.machine.Scope;
import org.sintra.testkit.internal.world.SimulatedNode;

/**
 * On a reliable or consistent channel, gives its batches to a bare quorum and its certificates to one party. It says
 * nothing else, so the rest depend on that party.
 */
final class PickySender extends Tamperer {
    private final List<Integer> favoured;

    PickySender(SimulatedNode node) {
        super(node);
        List<Integer> others = new ArrayList<>(
                world.honestNodes().stream().map(SimulatedNode::party).toList());
        Collections.shuffle(others, random);
        favoured = others.subList(0, Math.min(others.size(), world.quorums().broadcast() - 1));
    }

    @Override
    protected List<FifoMessage> fifo(Scope scope, FifoMessage message) {
        boolean isSent = message instanceof Streamed
                ? favoured.contains(recipient())
                : message instanceof Certified && recipient() == favoured.get(0);
        return isSent ? List.of(message) : List.of();
    }
}
