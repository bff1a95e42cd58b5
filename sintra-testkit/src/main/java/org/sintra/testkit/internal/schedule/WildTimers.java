package org.sintra.testkit.internal.schedule;

import java.util.List;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;

/** Fires all timers at once, or all of them an hour late, or each in either way. */
final class WildTimers extends RandomDelays {
    private static final long HOUR = 3_600_000 * Timeline.MILLISECOND;

    private final List<Long> choices;

    WildTimers(World world) {
        super(world);
        choices = world.pick(List.of(List.of(0L), List.of(HOUR), List.of(0L, HOUR)));
    }

    @Override
    public long timer(long requested) {
        return world.pick(choices);
    }
}
