package org.sintra.testkit.internal.speed;

import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/** Every packet takes the same time to travel, and each party's bulk data first queues for its one line to the network. */
final class Uplinks implements Schedule {
    private final World world;
    private final double bytesPerMicro;
    private final double[] freeAt;

    Uplinks(World world, double bytesPerSecond) {
        this.world = world;
        this.bytesPerMicro = bytesPerSecond / 1e6;
        this.freeAt = new double[world.parties()];
    }

    @Override
    public long delay(Transfer transfer) {
        int from = transfer.from().party();
        long now = world.timeline().now();
        freeAt[from] = Math.max(freeAt[from], (double) now) + transfer.packet().size() / bytesPerMicro;
        return Schedules.EVEN_DELAY + (transfer.traffic() == Traffic.BULK ? (long) freeAt[from] - now : 0);
    }
}
