package org.sintra.testkit.internal.adversary;

import java.util.List;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;

/** The ways in which a party can be faulty. */
public enum Misbehaviour {
    /** It is honest until it stops for good, at any moment. */
    CRASH,
    /** It never says anything. */
    SILENCE;

    public boolean isByzantine() {
        return this != CRASH;
    }

    /** Makes the node behave so. */
    public void possess(SimulatedNode node) {
        World world = node.world();
        switch (this) {
            case CRASH ->
                world.timeline()
                        .after(
                                world.random().nextLong(world.pick(List.of(1L, 50L, 500L)) * Timeline.MILLISECOND),
                                node::crash);
            case SILENCE -> node.setFilter((link, packet) -> List.of());
        }
    }
}
