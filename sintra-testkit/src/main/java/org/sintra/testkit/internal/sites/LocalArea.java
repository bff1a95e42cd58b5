package org.sintra.testkit.internal.sites;

import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Transfer;

/** Inside a site a packet takes 0.25 ms, and a synced write 1 ms. */
class LocalArea implements Schedule {
    @Override
    public long delay(Transfer transfer) {
        return 250;
    }

    @Override
    public long sync() {
        return Timeline.MILLISECOND;
    }
}
