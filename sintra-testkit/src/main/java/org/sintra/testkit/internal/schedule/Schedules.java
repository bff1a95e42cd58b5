package org.sintra.testkit.internal.schedule;

import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.World;

/** The schedules that a run can have. */
public enum Schedules {
    /** Every packet takes the same time. */
    EVEN,
    RANDOM,
    PARTITIONS,
    STARVE_ONE,
    STARVE_LEADER,
    /** Broken connections, and packets that arrive twice. */
    RECONNECTS,
    /** Timers that fire at once or very late. */
    WILD_TIMERS,
    COIN_WATCHER;

    /** The delay of every packet under {@link #EVEN}, in microseconds. */
    public static final long EVEN_DELAY = RandomDelays.TYPICAL;

    public Schedule in(World world) {
        return switch (this) {
            case EVEN -> transfer -> EVEN_DELAY;
            case RANDOM -> new RandomDelays(world);
            case PARTITIONS -> new Partitions(world);
            case STARVE_ONE -> new StarveOne(world);
            case STARVE_LEADER -> new StarveLeader(world);
            case RECONNECTS -> new Reconnects(world);
            case WILD_TIMERS -> new WildTimers(world);
            case COIN_WATCHER -> new CoinWatcher(world);
        };
    }
}
