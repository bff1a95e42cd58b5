package org.sintra.testkit.internal.adversary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Scope;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Streams another chain of signed batches to half of the parties, or now and then one whose signature is bad. */
final class LaneForker extends Tamperer {
    private final Map<Tip, Batch> forks = new HashMap<>();
    private final boolean signsBadly;

    LaneForker(SimulatedNode node) {
        super(node);
        signsBadly = random.nextInt(5) == 0;
    }

    @Override
    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        if (!(message instanceof Streamed streamed) || !isRecipientMisled()) {
            return List.of(message);
        }
        Batch real = streamed.batch();
        Batch forkedParent = forks.get(real.parent());
        // A fork whose parent has lost is dead, so it starts another from the decided tip.
        boolean isParentDecided = node.channel()
                .filter(machine -> machine.state().tips().contains(real.parent()))
                .isPresent();
        Tip parent = forkedParent == null || isParentDecided ? real.parent() : forkedParent.tip();
        Scope signedFor = signsBadly ? scope.child("elsewhere", 0) : scope;
        return List.of(new Streamed(forks.computeIfAbsent(
                real.tip(), unused -> Batch.sign(keyring, signedFor, parent, madeUp("fork"), false))));
    }
}
