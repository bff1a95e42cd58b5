package org.sintra.testkit.internal.schedule;

import org.sintra.internal.machine.PartySet;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/** Splits the group in two, anew every so often. Nothing crosses the divide until it moves. */
final class Partitions extends RandomDelays {
    private PartySet side = PartySet.EMPTY;

    Partitions(World world) {
        super(world);
    }

    @Override
    public void start() {
        repeatUntilHealed(
                40 * TYPICAL,
                () -> side =
                        PartySet.where(world.parties(), party -> world.random().nextBoolean()));
    }

    /** Byzantine parties reach both sides, where they can do the most harm. */
    @Override
    public boolean holds(Transfer transfer) {
        return !isHealed()
                && transfer.from().isHonest()
                && transfer.to().isHonest()
                && side.contains(transfer.from().party())
                        != side.contains(transfer.to().party());
    }
}
