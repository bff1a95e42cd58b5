package org.sintra.channel.internal.lane;

import java.time.Duration;
import org.sintra.internal.machine.Context;

/** The waits before extra work, as parts of the hedge delay. None of them decides anything. */
public final class Patience {
    private Patience() {}

    /** Before reporting new tips. A slot that goes well is decided sooner, and its status covers them. */
    public static Duration beforeReporting(Context<?> context) {
        return context.hedgeDelay().dividedBy(4);
    }

    /** Before asking for what is probably on its way, and before asking one more peer. */
    public static Duration beforeAsking(Context<?> context) {
        return context.hedgeDelay().dividedBy(2);
    }
}
