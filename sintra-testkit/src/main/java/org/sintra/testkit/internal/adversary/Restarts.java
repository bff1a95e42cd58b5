package org.sintra.testkit.internal.adversary;

import java.util.List;
import java.util.function.Consumer;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;

/** How the honest parties are killed and started again. That is no fault, so it may happen to any number of them. */
public enum Restarts {
    NONE,
    ONE_BY_ONE,
    ALL_AT_ONCE;

    private static final int MOST_RESTARTS = 8;

    public void plan(World world) {
        if (this == NONE) {
            return;
        }
        long span = world.pick(List.of(150L, 600L, 1500L)) * Timeline.MILLISECOND;
        for (int left = 1 + world.random().nextInt(this == ONE_BY_ONE ? MOST_RESTARTS : 3); left > 0; left--) {
            List<SimulatedNode> victims =
                    this == ALL_AT_ONCE ? world.honestNodes() : List.of(world.pick(world.honestNodes()));
            Consumer<SimulatedNode> way =
                    world.random().nextInt(3) == 0 ? SimulatedNode::restartWhileWriting : SimulatedNode::restart;
            world.timeline().after(1 + world.random().nextLong(span), () -> victims.forEach(way));
        }
    }
}
