package org.sintra.testkit.internal.schedule;

import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/** Holds back what one honest party sends, or is sent, or both, for as long as anything else can happen. */
final class StarveOne extends RandomDelays {
    private final SimulatedNode victim;
    private final boolean isMuted;
    private final boolean isDeafened;

    StarveOne(World world) {
        super(world);
        victim = world.pick(world.honestNodes());
        isMuted = world.random().nextBoolean();
        isDeafened = !isMuted || world.random().nextBoolean();
    }

    @Override
    public boolean holds(Transfer transfer) {
        return (isMuted && transfer.from().equals(victim))
                || (isDeafened && transfer.to().equals(victim));
    }
}
