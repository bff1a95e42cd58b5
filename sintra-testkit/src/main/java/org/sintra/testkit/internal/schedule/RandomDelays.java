package org.sintra.testkit.internal.schedule;

import java.util.Arrays;
import java.util.List;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/** Each link has a speed of its own, each packet some jitter, and a few take very long. The other schedules build on it. */
class RandomDelays implements Schedule {
    static final long TYPICAL = 10 * Timeline.MILLISECOND;

    /** When the network starts to behave. The applications are done sending well before. */
    static final long HEALING_TIME = 200 * TYPICAL;

    final World world;
    private final boolean favoursByzantine;
    private final long[][] spreads;

    RandomDelays(World world) {
        this.world = world;
        this.favoursByzantine = world.random().nextBoolean();
        this.spreads = new long[world.parties()][world.parties() * Traffic.values().length];
        for (long[] ofSender : spreads) {
            Arrays.setAll(ofSender, link -> world.pick(List.of(TYPICAL / 10, TYPICAL, 2 * TYPICAL, 5 * TYPICAL)));
        }
    }

    @Override
    public long delay(Transfer transfer) {
        if (favoursByzantine && !(transfer.from().isHonest() && transfer.to().isHonest())) {
            return 1;
        }
        int link = transfer.to().party() + (transfer.traffic() == Traffic.BULK ? world.parties() : 0);
        long spread = world.random().nextInt(100) == 0
                ? 30 * TYPICAL
                : spreads[transfer.from().party()][link];
        return 1 + world.random().nextLong(spread);
    }

    /** Runs the action at random intervals of up to the given length, from now until the network heals. */
    final void repeatUntilHealed(long maxInterval, Runnable action) {
        action.run();
        if (!isHealed()) {
            world.timeline()
                    .after(1 + world.random().nextLong(maxInterval), () -> repeatUntilHealed(maxInterval, action));
        }
    }

    final boolean isHealed() {
        return world.timeline().now() >= HEALING_TIME;
    }

    @Override
    public long work() {
        return world.random().nextLong(TYPICAL / 2);
    }
}
