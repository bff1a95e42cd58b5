package org.sintra.testkit.internal.run;

import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.WorldSettings;

/** What the simulator's tests share. */
final class Runs {
    private Runs() {}

    /** Fails with the plan and the violation, if there is one. */
    static Outcome assertClean(Outcome outcome) {
        if (outcome.violation().isPresent()) {
            throw new AssertionError(
                    outcome.plan().toString(), outcome.violation().get());
        }
        return outcome;
    }

    /** A plan with the usual limits and equal delays. */
    static Plan even(int parties, Duration hedgeDelay, Map<Integer, Misbehaviour> faulty) {
        return new Plan(
                1,
                new Quorums(parties, Quorums.mostFaults(parties)),
                Workload.ATOMIC_CHANNEL,
                Schedules.EVEN,
                WorldSettings.USUAL.withHedgeDelay(hedgeDelay),
                new TreeMap<>(faulty));
    }

    /** Four honest parties that hold nothing for an instance that is not open, so one that comes late must ask. */
    static Plan droppingEarlyMessages(Duration hedgeDelay) {
        Plan usual = even(4, hedgeDelay, Map.of());
        return new Plan(
                1,
                usual.quorums(),
                usual.workload(),
                usual.schedule(),
                new WorldSettings(1 << 20, 0, hedgeDelay),
                usual.faulty());
    }

    /** Sends each message while the batch of the one before is being made. */
    static void sendAsFastAsTaken(ChannelUser user, int count, Bytes message) {
        Iterator<Bytes> rest = Collections.nCopies(count - 1, message).iterator();
        user.onTaken(() -> {
            if (rest.hasNext()) {
                user.send(rest.next());
            }
        });
        user.send(message);
    }

    /** Runs a script at each node of a channel that all open at once. */
    static Outcome onChannel(Plan plan, ChannelSettings settings, BiConsumer<ChannelScenario, ChannelUser> script) {
        return assertClean(
                Simulation.run(plan, world -> new ChannelScenario(world, "test", settings, () -> 0, script), null));
    }
}
