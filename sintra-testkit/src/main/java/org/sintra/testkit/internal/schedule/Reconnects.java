package org.sintra.testkit.internal.schedule;

import java.util.List;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/** Breaks connections with all that is in flight, so that much is said again, and delivers some packets twice. */
final class Reconnects extends RandomDelays {
    Reconnects(World world) {
        super(world);
    }

    @Override
    public void start() {
        if (!world.connections().isEmpty()) {
            repeatUntilHealed(
                    world.pick(List.of(TYPICAL, 5 * TYPICAL)),
                    () -> world.pick(world.connections()).replace(downtime(), downtime()));
        }
    }

    @Override
    public boolean duplicates(Transfer transfer) {
        return world.random().nextInt(10) == 0;
    }

    private long downtime() {
        return world.random().nextLong(10 * TYPICAL);
    }
}
