package org.sintra.testkit.internal.schedule;

import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.World;

/** The schedules that a run can have. */
public enum Schedules {
    /** Every packet takes the same time. */
    EVEN,
    RANDOM;

    /** The delay of every packet under {@link #EVEN}, in microseconds. */
    public static final long EVEN_DELAY = RandomDelays.TYPICAL;

    public Schedule in(World world) {
        return switch (this) {
            case EVEN -> transfer -> EVEN_DELAY;
            case RANDOM -> new RandomDelays(world);
        };
    }
}
